#include "grader/lms/typed_sheet.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/text/text.hpp"

namespace gpulab {

TypedSheet::TypedSheet(const os::Path& path,
                       const std::function<bool(const SheetTable&)>& is_wanted,
                       const std::string& columns)
    : path_(path) {
  constexpr std::size_t most_bytes = std::size_t{8} << 20U;
  std::string bytes = os::read_file(path, most_bytes + 1);
  try {
    if (bytes.size() > most_bytes) {
      throw std::runtime_error("it is larger than 8 MiB");
    }
    std::optional<SheetTable> found = find_table(bytes, is_wanted);
    if (!found) {
      throw std::runtime_error("it needs a header with " + columns);
    }
    table = std::move(*found);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}: {}", path.string(), error.what()));
  }
  const std::size_t width = table.header.cells.size();
  for (SheetTable::Row& row : table.rows) {
    if (row.raw.unclosed) {
      refuse(row, "a quote is never closed");
    }
    while (row.cells.size() > width && row.cells.back().empty()) {
      row.cells.pop_back();
    }
    if (row.cells.size() > width) {
      refuse(row, fmt::format("it has {}, and the header has {}\nPut a cell that has a \"{}\" in "
                              "double quotes.",
                              count_of(row.cells.size(), "cell"), width, table.separator));
    }
    row.cells.resize(width);
    for (std::string& cell : row.cells) {
      // An apostrophe keeps a spreadsheet from taking the rest for a formula.
      cell.erase(0, cell.starts_with('\'') && cell.find_first_of("=+-@") == 1 ? 1 : 0);
    }
  }
  std::erase_if(table.rows,
                [&](const SheetTable::Row& row) { return row.cells == table.header.cells; });
}

std::string TypedSheet::place(const SheetTable::Row& row) const {
  return fmt::format("{}:{}", path_.string(), row.raw.line);
}

void TypedSheet::refuse(const SheetTable::Row& row, const std::string& complaint) const {
  throw std::runtime_error(place(row) + ": " + complaint);
}

std::string TypedSheet::cell(const SheetTable::Row& row,
                             const std::vector<std::string>& titles) const {
  const std::optional<std::size_t> column = table.column(titles);
  return column ? row.cells[*column] : "";
}

}  // namespace gpulab
