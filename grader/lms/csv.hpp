#pragma once

#include <string>
#include <string_view>
#include <vector>

// A table that remembers where each cell lies, so that one can change and every other byte stay.

namespace gpulab {

struct CsvCell {
  /// Without its quotes.
  std::string text;
  /// In bytes, with its quotes.
  std::size_t start = 0;
  std::size_t size = 0;
};

struct CsvRow {
  int line = 0;
  std::vector<CsvCell> cells{};
  /// A quote in it is never closed, so that it has swallowed the rest.
  bool unclosed = false;
};

/// Skips a UTF-8 byte-order mark. Lines end in LF, CRLF or CR.
std::vector<CsvRow> parse_csv(std::string_view bytes, char separator);

/// In quotes if it has a quote, a line end or one of the separators.
std::string csv_cell(const std::string& text, const std::string& separators);
/// A cell that a spreadsheet shows as text, whatever it holds.
std::string text_cell(const std::string& raw);

}  // namespace gpulab
