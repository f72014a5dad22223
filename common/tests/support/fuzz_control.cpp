// The statements of generated kernels that part the lanes of a warp.

#include <fmt/core.h>

#include <array>

#include "tests/support/fuzz_statements.hpp"

namespace gpulab::test::fuzz {

void Statements::control(int depth) {
  using Writer = void (Statements::*)(int);
  constexpr std::array<Writer, 9> writers{
      &Statements::branch, &Statements::branch,     &Statements::loop,
      &Statements::loop,   &Statements::loop,       &Statements::choose,
      &Statements::tangle, &Statements::skip_ahead, &Statements::branch};
  (this->*one_of(random_, writers))(depth);
}

/// Its side effects show which of its parts ran.
std::string Statements::busy_condition(int depth) {
  if (depth == 0 || one_in(random_, 2)) {
    return expressions_.condition(1);
  }
  const std::string first = busy_condition(depth - 1);
  const char* joint = one_in(random_, 2) ? "&&" : "||";
  const std::uint32_t mark = random_.between(1, 99);
  return fmt::format("({} {} (trail = trail * 3u + {}u, {}))", first, joint, mark,
                     busy_condition(depth - 1));
}

void Statements::block(int depth) {
  const std::size_t known = context_.places.size();
  line(fmt::format("trail = trail * 5u + {}u;", random_.between(1, 99)));
  some(depth);
  if (context_.places.size() > known) {
    observe(expressions_.value_in(context_.places.back(), 0));
  }
}

void Statements::loop_body(const std::string& round, int depth) {
  context_.places.push_back({round, shape_of({}), false});
  context_.can_break = true;
  context_.can_continue = true;
  block(depth);
}

void Statements::branch(int depth) {
  nest("if (" + busy_condition(2) + ") {", [&] { block(depth); });
  if (one_in(random_, 5)) {
    nest("else if (" + busy_condition(1) + ") {", [&] { block(depth); });
  }
  if (one_in(random_, 2)) {
    nest("else {", [&] { block(depth); });
  }
}

/// The counter outlives the loop, so each lane must keep the value with which it left.
void Statements::loop(int depth) {
  const std::string round = fresh_name("round");
  const std::string rounds = expressions_.index(random_.between(3, 6), 1);
  line(fmt::format("uint {} = 0;", round));
  const auto body = [&] { loop_body(round, depth); };
  switch (random_.between(0, 4)) {
    case 0:
      nest(fmt::format("while ({}++ < 4 && {}) {{", round, busy_condition(1)), body);
      break;
    case 1:
      nest("do {", body, fmt::format("}} while (++{} < {});", round, rounds));
      break;
    case 2:
      nest("for (;;) {", [&] {
        line(fmt::format("if ({}++ >= {}) break;", round, rounds));
        body();
      });
      break;
    case 3: {
      // The values change places in every round.
      const std::string other = fresh_name("other");
      const std::string next = fresh_name("next");
      line(fmt::format("uint {} = id, {} = trail;", other, next));
      nest(fmt::format("for (uint held; {0} < {1}; ++{0}, held = {2}, {2} = {3}, {3} = held) {{",
                       round, rounds, other, next),
           body);
      line(fmt::format("trail += {} * 7u + {};", other, next));
      break;
    }
    default:
      nest(fmt::format("for (; {0} < {1}; ++{0}) {{", round, rounds), body);
  }
  line(fmt::format("trail += {};", round));
}

void Statements::choose(int depth) {
  const std::vector<std::uint32_t> labels = random_.permutation(6);
  const unsigned cases = random_.between(2, 4);
  // Past the last case there is no default.
  const unsigned default_at = random_.between(0, cases);
  const char* type = one_of(random_, std::array{"int", "char", "long"});
  nest(fmt::format("switch (({})({}) - 2) {{", type, expressions_.index(6, 1)), [&] {
    context_.can_break = true;
    for (unsigned index = 0; index < cases; ++index) {
      const std::string label = fmt::format("case {}:", static_cast<int>(labels[index]) - 2);
      nest(
          label + (index == default_at ? " default: {" : " {"), [&] { block(depth - 1); },
          one_in(random_, 2) ? "} break;" : "}");
    }
  });
}

void Statements::skip_ahead(int depth) {
  const std::string label = fresh_name("ahead");
  nest("{", [&] {
    context_.labels.push_back(label);
    control(std::max(depth - 1, 0));
    line(fmt::format("if ({}) goto {};", expressions_.condition(0), label));
    block(depth);
  });
  line(label + ":;");
}

/// A loop that lanes enter at different places.
void Statements::tangle(int depth) {
  if (!context_.tangled) {
    loop(depth);
    return;
  }
  const std::string round = fresh_name("round");
  const std::string middle = fresh_name("middle");
  const std::string rounds = expressions_.index(5, 0);
  const auto half_of_loop = [&] { loop_body(round, depth - 1); };
  line(fmt::format("uint {} = 0;", round));
  switch (random_.between(0, 2)) {
    case 0:
      line(fmt::format("if ({}) goto {};", expressions_.condition(0), middle));
      nest(fmt::format("for (; {0} < {1}; ++{0}) {{", round, rounds), [&] {
        nest("{", half_of_loop);
        nest(middle + ": {", half_of_loop);
      });
      break;
    case 1:
      nest(
          fmt::format("switch ({}) {{ case 0: do {{", expressions_.index(4, 0)),
          [&] {
            nest("{", half_of_loop);
            nest("case 1: {", half_of_loop);
            nest("case 2: {", half_of_loop);
          },
          fmt::format("}} while (++{} < {}); }}", round, rounds));
      break;
    default: {
      const std::string top = fresh_name("top");
      line(fmt::format("if ({}) goto {};", expressions_.condition(0), middle));
      nest(top + ": {", [&] { block(depth - 1); });
      nest(middle + ": {", [&] { block(depth - 1); });
      line(fmt::format("if (++{} < {}) {{ if ({}) goto {}; goto {}; }}", round, rounds,
                       expressions_.condition(0), top, middle));
    }
  }
  line(fmt::format("trail += {};", round));
}

void Statements::jump() {
  std::vector<std::string> jumps;
  if (context_.can_break) {
    jumps.emplace_back("break;");
  }
  if (context_.can_continue) {
    jumps.emplace_back("continue;");
  }
  if (!context_.labels.empty()) {
    jumps.push_back("goto " + one_of(random_, context_.labels) + ";");
  }
  if (context_.leave && one_in(random_, 4)) {
    // Few lanes leave, so that what follows is still run.
    const std::string rarely = expressions_.index(7, 0);
    const std::function<void()> leave = context_.leave;
    nest(fmt::format("if ({} == 3) {{", rarely), leave);
  } else if (jumps.empty()) {
    simple();
  } else {
    const std::string when = busy_condition(1);
    line(fmt::format("if ({}) {}", when, one_of(random_, jumps)));
  }
}

}  // namespace gpulab::test::fuzz
