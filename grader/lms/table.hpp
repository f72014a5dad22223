#pragma once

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

  /// The column with one of these titles, whatever the letter case and spacing.
  [[nodiscard]] std::optional<std::size_t> column(const std::vector<std::string>& titles) const;
  /// The same for a column that the instructor named. Throws unless there is exactly one.
  [[nodiscard]] std::size_t named_column(const std::string& title) const;
  /// Throws unless every row has a cell for each title.
  void require_even_rows() const;
};

/// The rows that are not blank. What is not UTF-8 is read as Windows-1250.
std::vector<SheetTable::Row> read_rows(std::string_view bytes, char separator);

/// Takes either decimal mark, and the other for thousands.
std::optional<double> parse_sheet_number(std::string text);

[[noreturn]] void refuse_row(const SheetTable::Row& row, const std::string& complaint);

}  // namespace gpulab
