#include "judge/patterns.hpp"

#include <algorithm>
#include <cmath>

#include "judge/symptoms.hpp"

namespace gpulab {
namespace {

enum class Fit : std::uint8_t { cannot_tell, shows, contradicts };

Fit shows_if(bool holds) { return holds ? Fit::shows : Fit::contradicts; }

template <class Predicate>
bool all_wrong_cells(const Comparison& failure, Predicate predicate) {
  return std::all_of(failure.wrong_cells().begin(), failure.wrong_cells().end(), predicate);
}

/// A buffer as rows of points. A plain array is one row.
struct Grid {
  explicit Grid(const Comparison& failure) {
    const Layout& layout = failure.trial().layout(failure.buffer());
    lanes = layout.lanes;
    width = layout.width != 0 ? layout.width : failure.size() / lanes;
    height = failure.size() / lanes / width;
  }

  [[nodiscard]] std::size_t x(std::size_t cell) const { return cell / lanes % width; }
  [[nodiscard]] std::size_t y(std::size_t cell) const { return cell / lanes / width; }

  std::size_t lanes;
  std::size_t width;
  std::size_t height;
};

/// Which work-group a cell most likely belongs to, if the output follows the launch.
struct Ownership {
  explicit Ownership(const Comparison& failure) : grid(failure) {
    // A call counts as one group, since launch code shares out the cells as it likes.
    const Range& range = failure.trial().first_call().range;
    columns = range.global[0] / range.local[0];
    if (range.dimensions == 2) {
      group_width = range.local[0];
      group_height = range.local[1];
      columns = (grid.width + group_width - 1) / group_width;
      groups = columns * ((grid.height + group_height - 1) / group_height);
    } else if (grid.height == 1 && grid.width >= columns) {
      const std::size_t per_item = (grid.width + range.global[0] - 1) / range.global[0];
      group_width = grid.width == columns ? 1 : per_item * range.local[0];
      groups = (grid.width + group_width - 1) / group_width == columns ? columns : 1;
    }
  }

  [[nodiscard]] bool in_first(std::size_t cell) const {
    return grid.x(cell) < group_width && grid.y(cell) < group_height;
  }

  [[nodiscard]] bool in_last(std::size_t cell) const {
    const std::size_t rows = groups / columns;
    return (columns > 1 && grid.x(cell) / group_width == columns - 1) ||
           (rows > 1 && grid.y(cell) / group_height == rows - 1) ||
           (group_height > 1 && (grid.width < group_width || grid.height < group_height));
  }

  Grid grid;
  std::size_t group_width = 1;
  std::size_t group_height = 1;
  std::size_t columns = 1;
  std::size_t groups = 1;
};

Fit transposed(const Comparison& failure) {
  const Grid grid(failure);
  if (grid.width < 2 || grid.height < 2) {
    return Fit::cannot_tell;
  }
  bool one_way = true;
  bool other_way = true;
  for (std::size_t cell = 0; cell < failure.size() && (one_way || other_way); ++cell) {
    const std::size_t mirror =
        (grid.x(cell) * grid.height + grid.y(cell)) * grid.lanes + cell % grid.lanes;
    one_way = one_way && failure.would_fit(mirror, cell);
    other_way = other_way && failure.would_fit(cell, mirror);
  }
  return shows_if(one_way || other_way);
}

template <bool Later>
Fit shifted(const Comparison& failure) {
  const Ownership owner(failure);
  const std::size_t lanes = owner.grid.lanes;
  if (owner.grid.width < 4 || failure.wrong_cells().size() < 3) {
    return Fit::cannot_tell;
  }
  std::size_t misfits = 0;
  for (std::size_t cell = lanes; cell < failure.size(); ++cell) {
    const bool fits =
        Later ? failure.would_fit(cell, cell - lanes) : failure.would_fit(cell - lanes, cell);
    misfits += fits ? 0 : 1;
  }
  // The shift may start anew in each group or row, and tiny groups are all seams.
  const std::size_t seams = (std::max(owner.groups, owner.grid.height) - 1) * lanes;
  if (misfits > seams) {
    return Fit::contradicts;
  }
  return failure.wrong_cells().size() > 2 * seams ? Fit::shows : Fit::cannot_tell;
}

Fit border_only(const Comparison& failure) {
  constexpr std::size_t widest_border = 3;
  const Grid grid(failure);
  if (std::min(grid.width, grid.height) < 4 * widest_border) {
    return Fit::cannot_tell;
  }
  return shows_if(all_wrong_cells(failure, [&](std::size_t cell) {
    return std::min({grid.x(cell), grid.y(cell), grid.width - 1 - grid.x(cell),
                     grid.height - 1 - grid.y(cell)}) < widest_border;
  }));
}

Fit last_group_only(const Comparison& failure) {
  const Ownership owner(failure);
  if (owner.groups < 2) {
    return Fit::cannot_tell;
  }
  // Where every group is a last one, as in a narrow picture, it says nothing.
  const bool holds =
      all_wrong_cells(failure, [&](std::size_t cell) { return owner.in_last(cell); });
  return holds && owner.in_last(0) ? Fit::cannot_tell : shows_if(holds);
}

template <std::size_t Cell>
Fit wrong_from(const Comparison& failure) {
  return shows_if(failure.wrong_cells().front() == Cell);
}

Fit first_group_right(const Comparison& failure) {
  const Ownership owner(failure);
  return owner.groups < 2 ? Fit::contradicts
                          : shows_if(all_wrong_cells(
                                failure, [&](std::size_t cell) { return !owner.in_first(cell); }));
}

Fit nearly_right(const Comparison& failure) {
  return shows_if(failure.element() == Element::f32 &&
                  all_wrong_cells(failure, [&](std::size_t cell) {
                    return std::abs(failure.actual(cell) - failure.expected(cell)) <
                           1e-2 * std::abs(failure.expected(cell));
                  }));
}

Fit reordered(const Comparison& failure) {
  return !symptom::same_values_reordered(failure) ? Fit::contradicts
         : failure.wrong_cells().size() < 2       ? Fit::cannot_tell
                                                  : Fit::shows;
}

struct Pattern {
  Fit (*fit)(const Comparison&);
  const char* sentence;
};

constexpr std::array<Pattern, 9> patterns{{
    {transposed, "The result is transposed: its rows and columns have changed places."},
    {shifted<true>, "The result is shifted by one: each value is one cell too late."},
    {shifted<false>, "The result is shifted by one: each value is one cell too early."},
    {border_only, "Only the border is wrong."},
    {last_group_only, "Only the last group is wrong, where the data end."},
    {wrong_from<65536>, "The first 65536 cells are right, which is as far as a ushort can count."},
    {first_group_right, "The first group is right and later ones are not."},
    {reordered, "The right values are there, but in other places."},
    {nearly_right, "The values are close, but the error is larger than rounding can explain."},
}};

}  // namespace

std::string name_pattern(const std::vector<Comparison>& failures) {
  for (const Pattern& pattern : patterns) {
    Fit overall = Fit::cannot_tell;
    for (auto failure = failures.begin(); failure != failures.end() && overall != Fit::contradicts;
         ++failure) {
      overall = std::max(overall, pattern.fit(*failure));
    }
    if (overall == Fit::shows) {
      const bool in_first = pattern.fit(failures.front()) == Fit::shows;
      return std::string(in_first ? "" : "Larger cases show a pattern. ") + pattern.sentence;
    }
  }
  return {};
}

}  // namespace gpulab
