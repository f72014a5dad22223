#include "tests/support/fuzz_kernel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "tests/support/fuzz_teamwork.hpp"

namespace gpulab::test::fuzz {
namespace {

/// No padding makes a shape larger than this.
std::size_t most_bytes_in(const Shape& shape) {
  constexpr std::size_t widest_vector = 128;
  if (shape.is_value()) {
    return shape.value.bytes * std::bit_ceil(shape.value.width);
  }
  if (shape.length > 0) {
    return shape.length * most_bytes_in(*shape.parts[0]);
  }
  std::size_t bytes = widest_vector;
  for (const ShapePointer& member : shape.parts) {
    bytes += widest_vector + most_bytes_in(*member);
  }
  return bytes;
}

Range any_range(Random& random) {
  Range range;
  range.dimensions = one_of(random, std::array{1U, 1U, 2U, 3U});
  const bool shifted = one_in(random, 2);
  constexpr std::array longest_side{100U, 11U, 5U};
  for (unsigned axis = 0; axis < range.dimensions; ++axis) {
    range.local[axis] = random.between(axis == 0 ? 3 : 1, longest_side.at(range.dimensions - 1));
    range.global[axis] = range.local[axis] * random.between(1, range.dimensions == 1 ? 3 : 2);
    range.offset[axis] = shifted ? random.between(0, 50) : 0;
  }
  return range;
}

Buffer random_cells(Random& random, std::size_t count, bool read_only) {
  std::vector<uint> cells(count);
  std::generate(cells.begin(), cells.end(), [&] { return random.bits(); });
  return {.element = Element::u32,
          .bytes = to_bytes(cells.data(), count * sizeof(uint)),
          .read_only = read_only};
}

constexpr unsigned table_cells = 8;
/// A work-item stores its trail after each part of its kernel, which tells where a fault starts.
constexpr unsigned trail_cells = 6;

constexpr std::string_view flat_indices =
    R"(  const uint lid = get_local_id(0) +
      get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
  const uint group = get_group_id(0) +
      get_num_groups(0) * (get_group_id(1) + get_num_groups(1) * get_group_id(2));
  uint id = 0, trail = get_work_dim();
  for (int axis = 2; axis >= 0; --axis) {
    id = id * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
    trail = trail * 101u + get_global_id(axis);
  }
)";

class KernelWriter {
 public:
  explicit KernelWriter(std::uint64_t seed)
      : random_(Random(seed).fork("kernel")),
        name_(fmt::format("seed_{}", seed)),
        range_(any_range(random_)),
        in_teams_(one_in(random_, 3)) {}

  Kernel write() {
    for (unsigned left = random_.between(1, 2); left > 0; --left) {
      add_struct();
    }
    add_constant();
    for (unsigned left = random_.between(0, 2); left > 0; --left) {
      add_helper();
    }
    const ShapePointer record = definitions_.structs.back();
    add_kernel(record);
    return {source_, plan(*record)};
  }

 private:
  void add_struct() {
    Shape shape{.struct_name = fmt::format("{}_struct_{}", name_, definitions_.structs.size())};
    source_ += "typedef struct {";
    for (unsigned left = random_.between(2, 3); left > 0; --left) {
      const bool nested = !definitions_.structs.empty() && one_in(random_, 3);
      ShapePointer member = nested ? definitions_.structs[0] : shape_of(any_value(random_));
      if (!nested && member->value.width < 8 && one_in(random_, 4)) {
        member = array_of(member, random_.between(2, 3));
      }
      source_ += " " + member->declare(fmt::format("m{}", shape.parts.size())) + ";";
      shape.parts.push_back(member);
    }
    source_ += " } " + shape.struct_name + ";\n";
    definitions_.structs.push_back(std::make_shared<Shape>(shape));
  }

  void add_constant() {
    Statements none(random_, definitions_, {});
    const ShapePointer shape = array_of(none.any_shape(true), random_.between(2, 3));
    const Place place{name_ + "_constant", shape, false, "constant"};
    source_ += fmt::format("constant {} = {};\n", shape->declare(place.text),
                           none.expressions().initialiser(*shape, true));
    definitions_.constants.push_back(place);
  }

  void add_helper() {
    Statements body(random_, definitions_, {});
    std::vector<Place>& places = body.context().places;
    Helper helper{fmt::format("{}_helper_{}", name_, definitions_.helpers.size()),
                  body.any_shape(false),
                  {},
                  body.any_shape(false)};
    if (one_in(random_, 3)) {
      helper.pointee = definitions_.structs.back();
      helper.far = true;
    }
    const std::string space = helper.far ? "global" : "private";
    std::string parameters(common_parameters);
    for (unsigned left = random_.between(1, 2); left > 0; --left) {
      helper.values.push_back(body.any_shape(false));
      places.push_back({body.fresh_name("given"), helper.values.back()});
      parameters += ", " + places.back().shape->declare(places.back().text);
    }
    places.push_back({"(*pointee)", helper.pointee, true, space});
    const auto leave = [&] {
      body.line("*callers_trail = trail;");
      body.line(fmt::format("{} = {};", helper.result->declare("returned"),
                            body.expressions().initialiser(*helper.result, false)));
      body.line("return returned;");
    };
    body.context().leave = leave;
    body.context().tangled = !in_teams_;
    body.line("uint trail = *callers_trail;");
    body.some(2);
    body.observe(body.expressions().value_in(body.expressions().whole(false), 0));
    leave();
    source_ += fmt::format("{}({}, {} {}* pointee) {{\n{}}}\n", helper.result->declare(helper.name),
                           parameters, space, helper.pointee->type_name(), body.text());
    definitions_.helpers.push_back(helper);
  }

  void add_kernel(const ShapePointer& record) {
    Statements body(random_, definitions_,
                    {{"table", array_of(shape_of({}), table_cells), false, "constant"},
                     {"steps", shape_of({Value::Family::with_sign, 2, 4})}});
    Statements::Context& context = body.context();
    const Place own{"records[id]", record, true, "global"};
    body.fill(own);
    context.places.push_back(own);
    for (unsigned left = random_.between(2, 4); left > 0; --left) {
      body.declare_variable();
    }
    const std::vector<Place> variables = context.places;
    const auto store_trail = [&](unsigned cell) {
      body.line(fmt::format("out[id * {} + {}] = trail;", trail_cells, cell));
    };
    const auto leave = [&] {
      store_trail(trail_cells - 1);
      body.line("return;");
    };
    if (in_teams_) {
      // PoCL cannot place barriers around a loop with two entrances.
      context.tangled = false;
    } else {
      context.leave = leave;
    }
    Teamwork team(random_, body, name_, static_cast<unsigned>(volume(range_.local)));
    for (unsigned part = 0; part + 2 < trail_cells; ++part) {
      if (in_teams_ && part % 2 == 1) {
        team.phase(2);
      } else {
        body.some(part == 2 ? 3 : 2);
      }
      store_trail(part);
    }
    for (const Place& place : variables) {
      if (place.writable) {
        body.observe(place);
      }
    }
    store_trail(trail_cells - 2);
    source_ += team.helpers();
    source_ += fmt::format(
        "kernel void {}(global uint* out, global uint* totals, global uint* staged,\n"
        "    global const uint* in, constant uint* table, global {}* records,\n"
        "    local uint* scratch, short4 steps) {{\n{}{}{}}}\n",
        name_, record->type_name(), team.declarations(), flat_indices, body.text());
  }

  Plan plan(const Shape& record) {
    const std::size_t items = volume(range_.global);
    Plan plan;
    for (const std::size_t cells : {items * trail_cells, std::size_t{total_cells}, items}) {
      plan.buffers.push_back(random_cells(random_, cells, false));
    }
    plan.buffers.push_back(random_cells(random_, input_cells, true));
    plan.buffers.push_back(random_cells(random_, table_cells, true));
    plan.buffers.push_back({.element = Element::u8,
                            .bytes = poison(Element::u8, items * most_bytes_in(record)),
                            .poisoned = true});
    Step launch{.kernel = name_, .range = range_, .arguments = {}};
    for (std::size_t index = 0; index < plan.buffers.size(); ++index) {
      launch.arguments.emplace_back(BufferId{index});
    }
    launch.arguments.emplace_back(local_array<uint>(volume(range_.local)));
    std::array<std::int16_t, 4> steps{};
    std::generate(steps.begin(), steps.end(),
                  [&] { return static_cast<std::int16_t>(random_.bits()); });
    launch.arguments.emplace_back(steps);
    plan.steps.push_back(launch);
    return plan;
  }

  Random random_;
  std::string name_;
  Range range_;
  /// Whether the kernel has barriers.
  bool in_teams_;
  Definitions definitions_;
  std::string source_ = "#pragma OPENCL FP_CONTRACT OFF\n";
};

}  // namespace

Kernel generate_kernel(std::uint64_t seed) { return KernelWriter(seed).write(); }

}  // namespace gpulab::test::fuzz
