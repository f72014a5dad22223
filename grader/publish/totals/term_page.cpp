#include <algorithm>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/publish/totals/term_exports.hpp"

namespace gpulab {
namespace {

Markup week_cell(const WeekMark& mark) {
  if (!mark.score) {
    return Markup(html::Literal(R"(<td class="open">unchecked</td>)"));
  }
  return html::format(R"(<td class="{}"><span>{}/{}</span> <small>{}</small><div class="bar">)"
                      R"(<i style="width:{:.0f}%"></i></div></td>)",
                      mark.is_dropped ? "dropped" : "", format_points(*mark.score),
                      format_points(mark.max_score), mark.is_dropped ? "dropped" : "",
                      std::min(mark.percent(), 100.0));
}

Markup student_row(const TermStudent& student) {
  Markup weeks;
  for (const WeekMark& mark : student.weeks) {
    weeks += week_cell(mark);
  }
  return html::format(R"(<tr><th scope="row">{}<small>{}</small></th><td class="{}">{}</td>)"
                      R"(<td class="grade">{}</td>{}</tr>)"
                      "\n",
                      printable(student.id),
                      student.name == student.id ? "" : printable(student.name),
                      student.percent ? "percent" : "percent open",
                      student.percent ? html::format("{:.2f}%", *student.percent) : "open",
                      printable(student.grade), weeks);
}

Markup weeks_section(const TermPlan& plan, const std::vector<TermStudent>& students) {
  Markup titles;
  for (const TermPlan::Week& week : plan.weeks) {
    titles += html::format("<th>{}<small>weight {}{}</small></th>", printable(week.name),
                           format_points(week.weight),
                           week.may_drop || plan.drop_lowest == 0 ? "" : ", never dropped");
  }
  Markup rows;
  for (const TermStudent& student : students) {
    rows += student_row(student);
  }
  return html::section(
      "weeks", "Each student's weeks",
      html::lead("The total is the weighted mean of the weeks' per cents.{}",
                 plan.drop_lowest == 0
                     ? ""
                     : html::format(" The lowest weeks are dropped: {} for each student.",
                                    plan.drop_lowest)) +
          html::format("<div class=\"card scroll\"><table><thead><tr><th>Student</th><th>Total</th>"
                       "<th>{}</th>{}</tr></thead>\n<tbody>{}</tbody></table></div>\n",
                       plan.grades.empty() ? "" : "Grade", titles, rows));
}

Markup grades_section(const TermPlan& plan, const std::vector<TermStudent>& students) {
  Markup cards;
  for (const TermPlan::Grade& grade : plan.grades) {
    const auto count = std::ranges::count(students, grade.name, &TermStudent::grade);
    cards += html::format(
        R"(<li class="card"><b>{}</b>{}<small>from {}%</small></li>)", printable(grade.name),
        count_of(static_cast<std::uint64_t>(count), "student"), format_points(grade.from));
  }
  return cards.empty() ? cards
                       : html::section("grades", "Grades", html::format("<ul>{}</ul>\n", cards));
}

Markup notes_section(const std::vector<TermStudent>& students) {
  Markup items;
  for (const TermStudent& student : students) {
    for (const std::string& note : student.notes) {
      items += html::format("<li><b>{}</b>: {}</li>\n", printable(student.id), printable(note));
    }
  }
  return items.empty() ? items
                       : html::section("notes", "What needs a look",
                                       html::format("<ul class=\"card\">{}</ul>\n", items));
}

}  // namespace

std::string totals_page(const TermPlan& plan, const std::vector<TermStudent>& students) {
  const Markup header = html::format(
      "<header><div><p class=\"faint\">gpulab</p><h1>Term totals</h1><p>{} and {}.</p></div>"
      "</header>\n",
      count_of(students.size(), "student"), count_of(plan.weeks.size(), "week"));
  return html::page("Term totals · gpulab", totals_assets(),
                    header + notes_section(students) + grades_section(plan, students) +
                        weeks_section(plan, students));
}

}  // namespace gpulab
