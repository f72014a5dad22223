#include "grader/lms/table.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <stdexcept>

#include "base/archive/utf8_locale.hpp"
#include "base/text/decode.hpp"
#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/intake/names.hpp"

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

std::string in_ascii(std::string letter) {
  iconv_t converter = iconv_open("ASCII//TRANSLIT", "UTF-8");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return letter;
  }
  std::array<char, 8> ascii{};
  char* from = letter.data();
  char* to = ascii.data();
  std::size_t from_left = letter.size();
  std::size_t to_left = ascii.size();
  iconv(converter, &from, &from_left, &to, &to_left);
  iconv_close(converter);
  return {ascii.data(), to};
}

/// An accent may be part of its letter or follow it, as on a Mac. Other scripts stay as they are.
std::string without_accents(std::string_view text) {
  const Utf8Locale locale;
  std::string plain;
  while (!text.empty()) {
    const CodePoint point = first_code_point(text);
    std::string letter(text.substr(0, std::max<std::size_t>(point.bytes, 1)));
    text.remove_prefix(letter.size());
    const bool is_accent = point.value >= 0x300 && point.value < 0x370;
    const bool is_latin = (point.value >= 0xC0 && point.value < 0x250) ||
                          (point.value >= 0x1E00 && point.value < 0x1F00);
    plain += is_accent ? "" : is_latin ? in_ascii(letter) : letter;
  }
  return plain;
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

std::string letters_of(std::string_view text) {
  std::string letters = without_accents(folded_case(text));
  std::erase_if(letters, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; });
  return letters;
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
