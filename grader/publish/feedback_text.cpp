#include <fmt/core.h>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/publish/exports.hpp"
#include "report/terminal.hpp"

namespace gpulab {

std::string feedback_text(const StudentResults& student) {
  std::string text =
      fmt::format("Feedback for {}\n{}", printable(student.name), format_total(student.results));
  std::vector<std::string> missing;
  for (const Result& result : student.results) {
    if (result.status == Status::missing && result.findings.empty()) {
      missing.push_back(result.name);
    } else {
      text += "\n" + format_result(result);
    }
  }
  if (!missing.empty()) {
    text += "\n" +
            join(wrap("No file was found for " + join_in_words(missing) + ".", prose_width), "\n") +
            "\n";
  }
  return text;
}

}  // namespace gpulab
