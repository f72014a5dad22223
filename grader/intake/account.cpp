#include <fmt/core.h>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/intake/submission.hpp"

namespace gpulab {

std::string intake_account(const Intake& intake) {
  std::string text = fmt::format("Read as {}: {}.\n", intake.layout,
                                 count_of(intake.submissions.size(), "student"));
  for (const Submission& submission : intake.submissions) {
    text += submission.name == submission.id
                ? fmt::format("\n{}\n", submission.id)
                : fmt::format("\n{} ({})\n", submission.id, submission.name);
    if (!submission.trouble.empty()) {
      text += "  Unchecked: " + submission.trouble + "\n";
    }
    for (const std::string& line : submission.account) {
      text += "  " + line + "\n";
    }
  }
  for (const auto& [title, lines] :
       {std::pair{"To look at", &intake.remarks}, {"Ignored", &intake.ignored}}) {
    if (!lines->empty()) {
      text += fmt::format("\n{}\n  {}\n", title, join(*lines, "\n  "));
    }
  }
  return printable(text);
}

}  // namespace gpulab
