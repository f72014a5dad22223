#include "grader/publish/report/class_report.hpp"

#include "base/text/text.hpp"
#include "grader/publish/report/sections.hpp"

namespace gpulab {

Markup answer_button(const ClassReport& report, std::size_t student, std::size_t exercise) {
  return html::format(R"(<button data-student="{}" data-exercise="{}">{}</button>)", student,
                      exercise, report.students[student].id);
}

Markup answer_buttons(const ClassReport& report, const std::vector<std::size_t>& students,
                      std::size_t exercise) {
  constexpr std::size_t most_shown = 6;
  Markup shown;
  Markup folded;
  for (std::size_t place = 0; place < students.size(); ++place) {
    (place < most_shown ? shown : folded) += answer_button(report, students[place], exercise) + " ";
  }
  if (!folded.empty()) {
    shown += html::format("<details><summary>{} more</summary>{}</details>",
                          students.size() - most_shown, folded);
  }
  return html::format("<div class=\"who\">{}</div>", shown);
}

Markup list_card(const Markup& rows) {
  return html::format("<div class=\"card long\"><table class=\"list\">{}</table></div>\n", rows);
}

void write_report(const ClassReport& report, const os::TextSink& write) {
  Markup top = html::format(
      "<header><div><p class=\"faint\">gpulab</p><h1>Class report</h1><p>{} and {}, graded on "
      "{}.</p></div>\n<nav><a href=\"#attention\">To look at</a><a href=\"#spread\">Marks</a>"
      "<a href=\"#mistakes\">Mistakes</a><a href=\"#students\">Students</a>"
      "<a href=\"#similar\">Similar answers</a></nav></header>\n",
      count_of(report.students.size(), "student"), count_of(report.selection.size(), "exercise"),
      report.facts.place());
  top += attention_section(report) + review_section(report) + spread_section(report) +
         mistakes_section(report);
  write((html::page_opening("Class report · gpulab", report_assets()) + top).str());
  write_students_section(report, write);
  write(similar_section(report).str());
  write((identical_section(report) + html::page_closing(report_assets())).str());
}

}  // namespace gpulab
