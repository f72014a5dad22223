#include <fmt/core.h>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/marking/mark_words.hpp"
#include "grader/publish/exports.hpp"
#include "report/terminal.hpp"

namespace gpulab {

std::string feedback_text(const StudentResults& student) {
  std::string text = fmt::format("Feedback for {}\n{}", printable(student.name),
                                 is_more_than_automatic(student) ? final_total_text(student) + "\n"
                                                                 : format_total(student.results));
  for (const std::string& step : steps_to_final_mark(student)) {
    text += "  " + join(wrap(step, prose_width), "\n    ") + "\n";
  }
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
  for (const std::string& note : student.notes) {
    text += "\n" + join(wrap("Note: " + printable(note) + ".", prose_width), "\n") + "\n";
  }
  return text;
}

}  // namespace gpulab
