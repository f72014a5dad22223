#pragma once

#include <functional>
#include <optional>

#include "grader/lms/csv.hpp"

namespace gpulab {

/// A sheet's header and the rows below it that are not blank.
struct SheetTable {
  struct Row {
    CsvRow raw;
    /// In UTF-8, without the spaces round them.
    std::vector<std::string> cells;
  };

  Row header;
  std::vector<Row> rows;
  char separator = ',';

  /// The column with one of these titles, whatever the letter case and spacing.
  [[nodiscard]] std::optional<std::size_t> column(const std::vector<std::string>& titles) const;
  /// The same for a column that the instructor named. Throws unless there is exactly one.
  [[nodiscard]] std::size_t named_column(const std::string& title) const;
};

/// Tries each separator, and each of the first rows as the header. Cells that are not UTF-8 are
/// read as Windows-1250, and `bytes` in UTF-16 are turned into UTF-8.
std::optional<SheetTable> find_table(std::string& bytes,
                                     const std::function<bool(const SheetTable&)>& is_wanted);

/// Throws unless every row has a cell for each title.
void require_even_rows(const SheetTable& table);

template <typename Item, typename Test>
std::vector<std::size_t> indices_where(const std::vector<Item>& items, Test test) {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (test(items[index])) {
      found.push_back(index);
    }
  }
  return found;
}

/// Takes either decimal mark, and the other for thousands.
std::optional<double> parse_sheet_number(std::string text);

[[noreturn]] void refuse_row(const SheetTable::Row& row, const std::string& complaint);

}  // namespace gpulab
