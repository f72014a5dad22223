#include "judge/symptoms.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gpulab::symptom {
namespace {

constexpr std::size_t stencil_reach = 8;

/// One byte in 256 is by chance the one that marks it as never written.
bool all_were_written(const Comparison& failure) {
  const std::size_t wrong = failure.wrong_cells().size();
  const auto unwritten = static_cast<std::size_t>(std::ranges::count_if(
      failure.wrong_cells(), [&](std::size_t cell) { return failure.is_poison(cell); }));
  return unwritten <= (size_of(failure.element()) == 1 ? (wrong + 14) / 16 : 0);
}

template <class Test>
bool each_cell(const Comparison& failure, Test test) {
  return std::ranges::all_of(failure.wrong_cells(), test) && all_were_written(failure);
}

/// The test takes the actual and the expected value.
template <class Test>
bool each_value(const Comparison& failure, Test test) {
  return each_cell(failure, [&](std::size_t cell) {
    return test(failure.actual(cell), failure.expected(cell));
  });
}

template <class Test>
bool any_input(const Comparison& failure, Test test) {
  return std::ranges::any_of(failure.trial().plan().buffers, [&](const Buffer& buffer) {
    const std::size_t cells = buffer.poisoned ? 0 : buffer.bytes.size() / size_of(buffer.element);
    for (std::size_t cell = 0; cell < cells; ++cell) {
      if (test(value_at(buffer.bytes, buffer.element, cell), buffer.element)) {
        return true;
      }
    }
    return false;
  });
}

bool near_border(const Comparison& failure, bool far_side_too) {
  const Layout& layout = failure.trial().layout(failure.buffer());
  const std::size_t points = failure.size() / layout.lanes;
  const std::size_t width =
      layout.width != 0 ? layout.width : failure.trial().first_call().range.local[0];
  const auto is_near = [&](std::size_t place, std::size_t length) {
    return place < stencil_reach || (far_side_too && place + stencil_reach >= length);
  };
  return each_cell(failure, [&](std::size_t cell) {
    const std::size_t point = cell / layout.lanes;
    return is_near(point % width, width) ||
           (layout.width != 0 && is_near(point / width, points / width));
  });
}

bool differs_by_own_input(const Comparison& failure, bool added) {
  return failure.element() == Element::u32 &&
         std::ranges::any_of(failure.trial().plan().buffers, [&](const Buffer& input) {
           return input.read_only && input.element == Element::u32 &&
                  input.bytes.size() == failure.size() * sizeof(uint) &&
                  each_cell(failure, [&](std::size_t cell) {
                    const auto own = static_cast<uint>(value_at(input.bytes, input.element, cell));
                    return static_cast<uint>(failure.actual(cell)) ==
                           static_cast<uint>(failure.expected(cell)) + (added ? own : 0 - own);
                  });
         });
}

bool stops_at(const Comparison& failure, Triple Range::*size) {
  const std::size_t lanes = failure.trial().layout(failure.buffer()).lanes;
  return std::ranges::any_of(failure.trial().plan().steps, [&](const Step& launch) {
    const std::size_t end = volume(launch.range.*size) * lanes;
    for (std::size_t cell = end; cell < failure.size(); ++cell) {
      if (!failure.is_untouched(cell) && failure.actual(cell) != 0) {
        return false;
      }
    }
    return launch.kind == Step::Kind::launch && failure.wrong_cells().front() >= end;
  });
}

}  // namespace

bool near_low_border(const Comparison& failure) { return near_border(failure, false); }
bool near_any_border(const Comparison& failure) { return near_border(failure, true); }

bool has_long_integers(const Comparison& failure) {
  const auto is_long = [](double value, Element element = Element::u32) {
    return element != Element::f32 && std::abs(value) > 1U << 24U;
  };
  return is_whole(failure) &&
         (any_input(failure, is_long) ||
          std::ranges::any_of(failure.trial().expectations(), [&](const Expectation& expected) {
            return std::ranges::any_of(expected.values, is_long);
          }));
}

bool has_odd_size(const Comparison& failure) {
  const Case& shape = failure.trial().shape();
  return failure.trial().layout(failure.buffer()).width != 0 &&
         (shape.n % 2 == 1 || shape.height % 2 == 1);
}

bool has_nan_input(const Comparison& failure) {
  return any_input(failure, [](double value, Element) { return std::isnan(value); });
}

bool is_whole(const Comparison& failure) {
  return failure.element() != Element::f32 && all_were_written(failure);
}

bool is_8_bit(const Comparison& failure) {
  return failure.element() == Element::u8 && is_whole(failure);
}

bool has_lanes(const Comparison& failure) {
  return failure.trial().layout(failure.buffer()).lanes > 1;
}

bool one_too_low(const Comparison& failure) {
  return is_8_bit(failure) &&
         each_value(failure, [](double actual, double wanted) { return actual == wanted - 1; });
}

bool one_above_even(const Comparison& failure) {
  return is_8_bit(failure) && each_value(failure, [](double actual, double wanted) {
           return actual == wanted + 1 && std::fmod(wanted, 2) == 0;
         });
}

bool too_low(const Comparison& failure) {
  return is_whole(failure) && each_value(failure, std::less{});
}

bool only_at_limits(const Comparison& failure) {
  return is_8_bit(failure) &&
         each_value(failure, [](double, double wanted) { return wanted == 0 || wanted == 255; });
}

bool wrong_sign(const Comparison& failure) {
  // An unsigned cell shows a negative number as a vast one.
  return is_whole(failure) && std::ranges::any_of(failure.wrong_cells(), [&](std::size_t cell) {
           return failure.expected(cell) >= 0 && failure.expected(cell) < 1U << 31U &&
                  (failure.actual(cell) < 0 || failure.actual(cell) >= 1U << 31U);
         });
}

bool zero_for_negative(const Comparison& failure) {
  return failure.element() == Element::f32 && each_value(failure, [](double actual, double wanted) {
           return wanted < 0 &&
                  (actual == 0 || actual == double{std::numeric_limits<float>::min()});
         });
}

bool first_lane_zero(const Comparison& failure) {
  const std::size_t lanes = failure.trial().layout(failure.buffer()).lanes;
  return lanes > 1 && each_cell(failure, [&](std::size_t cell) {
           return failure.actual(cell - cell % lanes) == 0;
         });
}

bool own_value_added(const Comparison& failure) { return differs_by_own_input(failure, true); }
bool own_value_missing(const Comparison& failure) { return differs_by_own_input(failure, false); }

bool same_values_reordered(const Comparison& failure) {
  std::vector<double> actual;
  std::vector<double> wanted;
  for (const std::size_t cell : failure.wrong_cells()) {
    if (std::isnan(failure.actual(cell)) || std::isnan(failure.expected(cell))) {
      return false;
    }
    actual.push_back(failure.actual(cell));
    wanted.push_back(failure.expected(cell));
  }
  std::ranges::sort(actual);
  std::ranges::sort(wanted);
  return actual == wanted;
}

bool stops_at_group_size(const Comparison& failure) { return stops_at(failure, &Range::local); }
bool stops_at_launch_size(const Comparison& failure) { return stops_at(failure, &Range::global); }

bool outgrows_narrow_index(const Comparison& failure) {
  return failure.trial().shape().points() > 127;
}

}  // namespace gpulab::symptom
