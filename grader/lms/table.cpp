#include "grader/lms/table.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/text/decode.hpp"
#include "base/text/text.hpp"
#include "base/text/unicode.hpp"

namespace gpulab {
namespace {

std::vector<std::size_t> columns_titled(const SheetTable& table, const std::string& title) {
  return indices_where(table.header.cells, [&](const std::string& cell) {
    return letters_of(cell) == letters_of(title);
  });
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

std::optional<SheetTable> find_table(std::string& bytes,
                                     const std::function<bool(const SheetTable&)>& is_wanted) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw std::runtime_error("it is a workbook or a zip, not a CSV file\nGive the CSV download.");
  }
  if (bytes.find('\0') != std::string::npos) {
    bytes = decode_text(bytes);
  }
  // A spreadsheet's user may have put a title above the header.
  constexpr std::ptrdiff_t most_titles = 10;
  for (const char separator : {',', ';', '\t', ':', '|'}) {
    const std::vector<SheetTable::Row> rows = read_rows(bytes, separator);
    for (auto top = rows.begin(); top != rows.end() && top - rows.begin() < most_titles; ++top) {
      if (SheetTable table{*top, {top + 1, rows.end()}, separator}; is_wanted(table)) {
        return table;
      }
    }
  }
  return std::nullopt;
}

void require_even_rows(const SheetTable& table) {
  for (const SheetTable::Row& row : table.rows) {
    if (row.raw.unclosed) {
      refuse_row(row, "a quote is never closed");
    }
    if (row.cells.size() != table.header.cells.size()) {
      refuse_row(row, fmt::format("it has {}, and the header has {}",
                                  count_of(row.cells.size(), "cell"), table.header.cells.size()));
    }
  }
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
