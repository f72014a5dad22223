#include "grader/lms/csv.hpp"

#include <algorithm>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"

namespace gpulab {
namespace {

class CsvParser {
 public:
  CsvParser(std::string_view bytes, char separator)
      : bytes_(bytes), cell_ends_{separator, '\r', '\n'} {}

  std::vector<CsvRow> rows() {
    std::vector<CsvRow> rows;
    take("\xEF\xBB\xBF");
    while (at_ < bytes_.size()) {
      CsvRow& row = rows.emplace_back(CsvRow{line_});
      do {
        row.cells.push_back(cell(row.unclosed));
      } while (take(cell_ends_.substr(0, 1)));
      take("\r");
      take("\n");
      ++line_;
    }
    return rows;
  }

 private:
  bool take(std::string_view wanted) {
    const bool found = bytes_.substr(at_).starts_with(wanted);
    at_ += found ? wanted.size() : 0;
    return found;
  }

  CsvCell cell(bool& unclosed) {
    CsvCell cell{"", at_};
    const std::size_t opening = bytes_.find_first_not_of(' ', at_);
    if (opening != std::string_view::npos && bytes_[opening] == '"') {
      at_ = opening + 1;
      unclosed = !take_quoted(cell.text);
      line_ += static_cast<int>(std::count(cell.text.begin(), cell.text.end(), '\n'));
    }
    const std::size_t end = std::min(bytes_.find_first_of(cell_ends_, at_), bytes_.size());
    cell.text += bytes_.substr(at_, end - at_);
    at_ = end;
    cell.size = end - cell.start;
    return cell;
  }

  bool take_quoted(std::string& text) {
    while (at_ < bytes_.size()) {
      if (take("\"\"")) {
        text += '"';
      } else if (take("\"")) {
        return true;
      } else {
        text += bytes_[at_++];
      }
    }
    return false;
  }

  std::string_view bytes_;
  std::string cell_ends_;
  std::size_t at_ = 0;
  int line_ = 1;
};

}  // namespace

std::vector<CsvRow> parse_csv(std::string_view bytes, char separator) {
  return CsvParser(bytes, separator).rows();
}

std::string csv_cell(const std::string& text, const std::string& separators) {
  return text.find_first_of(separators + "\"\r\n") == std::string::npos
             ? text
             : '"' + replace_all(text, "\"", "\"\"") + '"';
}

std::string text_cell(const std::string& raw) {
  std::string text = printable(raw);
  // A spreadsheet would run it as a formula.
  if (trim(text).find_first_of("=+-@") == 0) {
    text.insert(0, "'");
  }
  // Some spreadsheets split at semicolons too.
  return csv_cell(text, ",;");
}
}  // namespace gpulab
