#include "grader/lms/table.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/text/decode.hpp"
#include "base/text/text.hpp"
#include "base/text/unicode.hpp"

namespace gpulab {
namespace {

std::vector<std::size_t> columns_titled(const SheetTable& table, const std::string& title) {
  std::vector<std::size_t> found;
  for (std::size_t column = 0; column < table.header.cells.size(); ++column) {
    if (letters_of(table.header.cells[column]) == letters_of(title)) {
      found.push_back(column);
    }
  }
  return found;
}

}  // namespace

std::optional<std::size_t> SheetTable::column(const std::vector<std::string>& titles) const {
  for (const std::string& title : titles) {
    if (const std::vector<std::size_t> found = columns_titled(*this, title); !found.empty()) {
      return found.front();
    }
  }
  return std::nullopt;
}

std::size_t SheetTable::named_column(const std::string& title) const {
  const std::vector<std::size_t> found = columns_titled(*this, title);
  if (found.size() != 1) {
    throw std::runtime_error(fmt::format("{} \"{}\"\nThe columns are: {}",
                                         found.empty() ? "no column is" : "several columns are",
                                         title, join(header.cells, " | ")));
  }
  return found.front();
}

void SheetTable::require_even_rows() const {
  for (const Row& row : rows) {
    if (row.raw.unclosed) {
      refuse_row(row, "a quote is never closed");
    }
    if (row.cells.size() != header.cells.size()) {
      refuse_row(row, fmt::format("it has {}, and the header has {}",
                                  count_of(row.cells.size(), "cell"), header.cells.size()));
    }
  }
}

std::vector<SheetTable::Row> read_rows(std::string_view bytes, char separator) {
  std::vector<SheetTable::Row> rows;
  for (CsvRow& raw : parse_csv(bytes, separator)) {
    std::vector<std::string> cells;
    for (const CsvCell& cell : raw.cells) {
      std::string text = is_utf8(cell.text) ? cell.text : to_utf8(cell.text, "WINDOWS-1250", 1);
      text = replace_all(replace_all(std::move(text), "\u00A0", " "), "\n", " ");
      cells.push_back(printable(trim(text)));
    }
    if (!join(cells, "").empty()) {
      rows.push_back({std::move(raw), std::move(cells)});
    }
  }
  return rows;
}

std::optional<double> parse_sheet_number(std::string text) {
  constexpr std::size_t most_characters = 20;
  const std::size_t mark = text.find_last_of(".,");
  std::string fraction = "0";
  if (mark != std::string::npos) {
    fraction = text.substr(mark + 1);
    const char thousands = text[mark] == '.' ? ',' : '.';
    text.resize(mark);
    std::erase(text, thousands);
  }
  std::erase(text, ' ');
  if (!is_digits(text) || !is_digits(fraction) || text.size() + fraction.size() > most_characters) {
    return std::nullopt;
  }
  return std::stod(text + "." + fraction);
}

void refuse_row(const SheetTable::Row& row, const std::string& complaint) {
  throw std::runtime_error(
      fmt::format("line {}: {}\nDownload the file again, and give it without saving it from a "
                  "spreadsheet.",
                  row.raw.line, complaint));
}

}  // namespace gpulab
