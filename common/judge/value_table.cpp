#include "judge/value_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "judge/naming.hpp"

namespace gpulab {
namespace {

constexpr std::size_t table_width = 92;
constexpr std::size_t most_columns = 16;
constexpr std::size_t most_rows = 5;

/// A buffer's values as text.
struct Sheet {
  std::string name;
  std::size_t size = 0;
  Layout layout;
  std::function<std::string(std::size_t)> text;

  [[nodiscard]] std::size_t row_length() const {
    return layout.width == 0 ? size : std::size_t{layout.width} * layout.lanes;
  }
};

struct Span {
  std::size_t first = 0;
  std::size_t end = 0;
};

Span around(std::size_t focus, std::size_t length, std::size_t most) {
  const std::size_t shown = std::min(length, most);
  const std::size_t first = std::min(focus < shown ? 0 : focus - shown / 2, length - shown);
  return {first, first + shown};
}

using Rows = std::vector<std::vector<std::string>>;

/// Sheets of the output's size show the same cells as it; others show their start.
Rows lay_out(const std::vector<Sheet>& sheets, std::size_t wrong_cell, std::size_t columns) {
  Rows rows;
  std::vector<std::string> last_heading;
  for (const Sheet& sheet : sheets) {
    const std::size_t length = sheet.row_length();
    const bool aligned = sheet.size == sheets.back().size && length == sheets.back().row_length();
    const std::size_t focus = aligned ? wrong_cell : 0;
    const Span across = around(focus % length, length, columns);
    const Span down = around(focus / length, sheet.size / length, most_rows);
    const bool flat = sheet.layout.width == 0;

    std::vector<std::string> heading{flat ? "index" : "column", ""};
    for (std::size_t column = across.first; column < across.end; ++column) {
      const std::size_t lanes = sheet.layout.lanes;
      heading.push_back(lanes == 1 ? fmt::format("{} ", column)
                                   : fmt::format("{}.s{:x} ", column / lanes, column % lanes));
    }
    if (heading != last_heading) {
      rows.push_back(last_heading = heading);
    }

    for (std::size_t row = down.first; row < down.end; ++row) {
      std::vector<std::string>& cells = rows.emplace_back();
      cells = {row == down.first ? sheet.name : "", flat ? "" : fmt::format("row {}", row)};
      for (std::size_t column = across.first; column < across.end; ++column) {
        cells.push_back(sheet.text(row * length + column));
      }
      if (across.end < length) {
        cells.emplace_back("...");
      }
    }
  }
  return rows;
}

std::vector<std::string> align(const Rows& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  std::vector<std::string> lines;
  for (const auto& row : rows) {
    std::string line = fmt::format("{:<{}}", row[0], widths[0]);
    for (std::size_t column = 1; column < row.size(); ++column) {
      line += std::string(widths[column] + 1 - row[column].size(), ' ') + row[column];
    }
    lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
  }
  return lines;
}

bool takes_buffer(const Step& step, std::size_t buffer) {
  return std::ranges::any_of(step.arguments, [&](const Argument& argument) {
    return argument.kind == Argument::Kind::buffer && argument.buffer == buffer;
  });
}

/// The buffers that the first launch to take this one gets, with those behind each that has no
/// content of its own.
void add_sources(const Plan& plan, std::size_t buffer, std::set<std::size_t>& sources) {
  const std::size_t first = first_step_using(plan, {buffer});
  for (std::size_t other = 0; first < plan.steps.size() && other < plan.buffers.size(); ++other) {
    if (takes_buffer(plan.steps[first], other) && sources.insert(other).second &&
        plan.buffers[other].poisoned) {
      add_sources(plan, other, sources);
    }
  }
}

/// "weights", or "blur_rows: in" for a buffer that the failing kernel does not get.
std::string sheet_name(const Comparison& failure, const std::vector<KernelInfo>& kernels,
                       std::size_t buffer) {
  const Plan& plan = failure.trial().plan();
  const std::string name = buffer_name(kernels, plan, buffer);
  const std::size_t own = first_step_using(plan, failure.buffer());
  const std::size_t first = first_step_using(plan, {buffer});
  const bool foreign =
      plan.buffers[buffer].name.empty() && std::max(own, first) < plan.steps.size() &&
      plan.steps[first].kernel != plan.steps[own].kernel && !takes_buffer(plan.steps[own], buffer);
  return foreign ? plan.steps[first].kernel + ": " + name : name;
}

std::vector<Sheet> sheets_for(const Comparison& failure, const std::vector<KernelInfo>& kernels) {
  const Trial& trial = failure.trial();
  std::set<std::size_t> sources;
  add_sources(trial.plan(), failure.buffer().index, sources);
  std::set<std::string> names;
  std::vector<Sheet> sheets;
  for (std::size_t index = 0; index < trial.plan().buffers.size(); ++index) {
    const Buffer& buffer = trial.plan().buffers[index];
    // Launch code names its buffers itself, and passes them on as it likes.
    const bool is_source = sources.contains(index) || !buffer.name.empty();
    const std::string name = sheet_name(failure, kernels, index);
    if (!buffer.poisoned && is_source && names.insert(name).second) {
      sheets.push_back(
          {name + (buffer.read_only ? "" : " before"),
           buffer.bytes.size() / size_of(buffer.element), trial.layout({index}),
           [&buffer](std::size_t cell) {
             return number_text(value_at(buffer.bytes, buffer.element, cell), buffer.element) + " ";
           }});
    }
  }

  const Layout& layout = trial.layout(failure.buffer());
  sheets.push_back({"expected", failure.size(), layout, [&failure](std::size_t cell) {
                      return std::isinf(failure.allowed_error(cell))
                                 ? "any "
                                 : number_text(failure.expected(cell), failure.element()) + " ";
                    }});
  sheets.push_back({"actual", failure.size(), layout, [&failure](std::size_t cell) {
                      const std::string value =
                          number_text(failure.actual(cell), failure.element());
                      if (failure.is_right(cell)) {
                        return value + " ";
                      }
                      return failure.is_poison(cell) ? "[?]" : "[" + value + "]";
                    }});
  return sheets;
}

}  // namespace

std::vector<std::string> value_table(const Comparison& failure,
                                     const std::vector<KernelInfo>& kernels) {
  const std::vector<Sheet> sheets = sheets_for(failure, kernels);
  for (std::size_t columns = most_columns;; --columns) {
    std::vector<std::string> lines = align(lay_out(sheets, failure.wrong_cells().front(), columns));
    if (columns == 1 || std::all_of(lines.begin(), lines.end(), [](const std::string& line) {
          return line.size() <= table_width;
        })) {
      return lines;
    }
  }
}

}  // namespace gpulab
