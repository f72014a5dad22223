#include "tests/support/fuzz_teamwork.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>

namespace gpulab::test::fuzz {
namespace {

constexpr const char* local_barrier = "barrier(CLK_LOCAL_MEM_FENCE);";
constexpr const char* global_barrier = "barrier(CLK_GLOBAL_MEM_FENCE);";

}  // namespace

void Teamwork::phase(int depth) {
  if (depth > 0 && one_in(random_, 2)) {
    const std::string turn = body_.fresh_name("turn");
    const std::string opening =
        one_in(random_, 4)
            ? "if (in[group] % 3 != 0) {"
            : fmt::format("for (uint {0} = 0; {0} < 2 + in[group] % 2; ++{0}) {{", turn);
    body_.nest(opening, [&] { phase(depth - 1); });
    return;
  }
  using Writer = void (Teamwork::*)();
  constexpr std::array<Writer, 8> writers{&Teamwork::exchange_in_local,
                                          &Teamwork::exchange_in_local,
                                          &Teamwork::exchange_in_global,
                                          &Teamwork::reduce,
                                          &Teamwork::count,
                                          &Teamwork::copy_in,
                                          &Teamwork::copy_out,
                                          &Teamwork::exchange_in_helper};
  body_.nest("{", [&] { (this->*one_of(random_, writers))(); });
}

Place Teamwork::declare_local(const ShapePointer& shape) {
  Place place{body_.fresh_name("shared"), shape, false, "local"};
  declarations_ += fmt::format("  local {};\n", shape->declare(place.text));
  return place;
}

void Teamwork::exchange_in_local() {
  ShapePointer cell = one_in(random_, 4) ? body_.any_shape(false) : shape_of(any_value(random_));
  if (cell->is_value() && one_in(random_, 3)) {
    cell = array_of(cell, random_.between(2, 3));
  }
  const Place tile = declare_local(array_of(cell, group_size_));
  const Place own{tile.text + "[lid]", cell, true, "local"};
  body_.nest("{", [&] {
    body_.fill(own);
    body_.context().places.push_back(own);
    body_.some(1);
  });
  body_.line(local_barrier);
  body_.context().places.push_back(tile);
  body_.observe(
      {fmt::format("{}[(lid + {}) % {}]", tile.text, random_.between(1, 40), group_size_), cell});
  body_.some(1);
  body_.line(local_barrier);
}

void Teamwork::exchange_in_global() {
  body_.line(fmt::format("staged[group * {} + lid] = trail;", group_size_));
  body_.line(global_barrier);
  body_.line(fmt::format("trail += staged[group * {} + {}];", group_size_,
                         body_.expressions().index(group_size_, 1)));
  body_.line(global_barrier);
}

/// Two calls of one function are two pairs of barriers.
void Teamwork::exchange_in_helper() {
  const std::string name = body_.fresh_name(kernel_ + "_exchange");
  helpers_ += fmt::format(
      "uint {0}(local uint* cells, uint own, uint other, uint value) {{\n"
      "  cells[own] = value;\n  {1}\n  value = cells[other];\n  {1}\n  return value;\n}}\n",
      name, local_barrier);
  for (int call = 0; call < 2; ++call) {
    body_.line(fmt::format("trail += {}(scratch, lid, {}, trail);", name,
                           body_.expressions().index(group_size_, 1)));
    body_.some(1);
  }
  // PoCL 3.1 sends all work-items one way at a branch that follows a conditional's last barrier.
  body_.line(local_barrier);
}

void Teamwork::reduce() {
  body_.line(fmt::format("scratch[lid] = {};", body_.expressions().of({}, 2)));
  body_.nest(
      fmt::format("for (uint gap = {}; gap > 0; gap /= 2) {{", std::bit_floor(group_size_)), [&] {
        body_.line(local_barrier);
        body_.line(fmt::format(
            "if (lid < gap && lid + gap < {}) scratch[lid] += scratch[lid + gap];", group_size_));
      });
  body_.line(local_barrier);
  body_.line("trail ^= scratch[0];");
  body_.line(local_barrier);
}

void Teamwork::count() {
  const Place counter = declare_local(shape_of({}));
  body_.line(
      fmt::format("if (lid == {}) {} = 0;", random_.between(0, group_size_ - 1), counter.text));
  body_.line(local_barrier);
  body_.context().counter = counter.text;
  body_.line(
      fmt::format("if ({}) atomic_inc(&{});", body_.expressions().condition(1), counter.text));
  body_.some(2);
  body_.line(local_barrier);
  body_.observe(counter);
  body_.line(local_barrier);
}

void Teamwork::copy_in() {
  const Value type{Value::Family::without_sign, one_of(random_, std::array{1U, 2U, 4U}),
                   one_of(random_, std::array{1U, 1U, 2U, 4U})};
  const unsigned length = random_.between(1, 20);
  const Place first = declare_local(array_of(shape_of(type), length));
  const Place second = declare_local(first.shape);
  const std::string source = fmt::format("(global const {}*)in + group % 4", type.name());
  const bool chained = one_in(random_, 2);
  body_.line("event_t events[2];");
  body_.line(
      fmt::format("events[0] = async_work_group_copy({}, {}, {}, 0);", first.text, source, length));
  body_.line(fmt::format("events[1] = async_work_group_strided_copy({}, {}, {}, 3, {});",
                         second.text, source, length, chained ? "events[0]" : "0"));
  body_.some(1);
  body_.line(chained ? "wait_group_events(1, events + 1);" : "wait_group_events(2, events);");
  for (const Place& copied : {first, second}) {
    body_.observe(body_.expressions().value_in(copied, 1));
    body_.context().places.push_back(copied);
  }
  body_.some(1);
  body_.line(local_barrier);
}

void Teamwork::copy_out() {
  body_.line("scratch[lid] = trail;");
  body_.line(local_barrier);
  body_.line(fmt::format(
      "event_t sent = async_work_group_copy(staged + group * {0}, scratch, {0}, 0);", group_size_));
  body_.line("wait_group_events(1, &sent);");
  body_.line(fmt::format("trail += staged[group * {0} + (lid + 1) % {0}];", group_size_));
  body_.line("barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);");
}

}  // namespace gpulab::test::fuzz
