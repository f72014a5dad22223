#include "grader/lms/gradebook.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/text/text.hpp"
#include "grader/lms/lms.hpp"

namespace gpulab {

Gradebook parse_gradebook(std::string bytes, const std::string& column) {
  auto lms = lms_services.end();
  const std::optional<SheetTable> table = find_table(bytes, [&](const SheetTable& tried) {
    lms = std::ranges::find_if(lms_services, [&](const Lms& each) { return each.is_sheet(tried); });
    return lms != lms_services.end();
  });
  if (!table) {
    std::vector<std::string> sheets;
    std::vector<std::string> signs;
    for (const Lms& each : lms_services) {
      sheets.push_back(each.sheet);
      signs.push_back(each.sheet_sign);
    }
    throw std::runtime_error("it is neither " + join(sheets, " nor ") + "\n" + join(signs, " "));
  }
  require_even_rows(*table);
  Gradebook gradebook = lms->read_sheet(*table, column);
  if (gradebook.students.empty()) {
    throw std::runtime_error("it lists no student");
  }
  gradebook.lms = &*lms;
  gradebook.bytes = std::move(bytes);
  gradebook.separator = table->separator;
  return gradebook;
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
