#include "grader/lms/gradebook.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/text/decode.hpp"
#include "base/text/text.hpp"

namespace gpulab {

Gradebook parse_gradebook(std::string bytes, const std::string& column) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw std::runtime_error("it is a workbook or a zip, not a CSV file\nGive the CSV download.");
  }
  if (bytes.find('\0') != std::string::npos) {
    bytes = decode_text(bytes);
  }
  // A spreadsheet's user may have put a title above the header.
  constexpr std::size_t most_titles = 10;
  for (const char separator : {',', ';', '\t', ':', '|'}) {
    const std::vector<SheetTable::Row> rows = read_rows(bytes, separator);
    for (std::size_t top = 0; top < std::min(rows.size(), most_titles); ++top) {
      const SheetTable table{rows[top],
                             {rows.begin() + static_cast<std::ptrdiff_t>(top) + 1, rows.end()}};
      const bool from_canvas = is_canvas_sheet(table);
      if (!from_canvas && !is_moodle_sheet(table)) {
        continue;
      }
      table.require_even_rows();
      Gradebook gradebook =
          from_canvas ? read_canvas_sheet(table, column) : read_moodle_sheet(table, column);
      if (gradebook.students.empty()) {
        throw std::runtime_error("it lists no student");
      }
      gradebook.bytes = std::move(bytes);
      gradebook.separator = separator;
      return gradebook;
    }
  }
  throw std::runtime_error(
      "it is neither a Canvas gradebook nor a Moodle grading worksheet\nThe one has the columns "
      "Student and ID, and the other's rows start like \"Participant 812\".");
}

std::string fill_gradebook(const Gradebook& gradebook, const std::map<std::size_t, double>& marks) {
  std::string filled;
  std::size_t copied = 0;
  for (const auto& [student, mark] : marks) {
    const CsvCell& cell = gradebook.students.at(student).mark;
    std::string text = format_points(mark);
    std::replace(text.begin(), text.end(), '.', gradebook.decimal_mark);
    filled.append(gradebook.bytes, copied, cell.start - copied);
    filled += csv_cell(text, {gradebook.separator});
    copied = cell.start + cell.size;
  }
  return filled.append(gradebook.bytes, copied);
}

}  // namespace gpulab
