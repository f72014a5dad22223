#include <nlohmann/json.hpp>

#include "base/text/unicode.hpp"
#include "grader/marking/digest.hpp"
#include "grader/marking/mark_words.hpp"
#include "grader/publish/report/sections.hpp"

namespace gpulab {
namespace {

nlohmann::json review_data(const ClassReport& report) {
  constexpr std::size_t hash_digits = 12;
  nlohmann::json data{{"exercises", nlohmann::json::array()},
                      {"students", nlohmann::json::array()}};
  for (std::size_t place = 0; place < report.selection.size(); ++place) {
    data["exercises"].push_back(
        {{"name", report.selection[place]->name},
         {"points",
          report.students.empty() ? 0 : report.students.front().results[place].points().possible}});
  }
  // A browser keeps the entries of all files together, so they are told apart by the exercises.
  data["key"] = digest_of({data["exercises"].dump()});
  for (const StudentResults& student : report.students) {
    std::vector<std::string> answers;
    for (const Exercise* exercise : report.selection) {
      const auto hash = student.sources.find(exercise->name);
      answers.push_back(hash == student.sources.end() ? "-" : hash->second.substr(0, hash_digits));
    }
    data["students"].push_back({{"id", printable(student.id)}, {"answers", answers}});
  }
  return data;
}

}  // namespace

Markup final_mark_items(const StudentResults& student) {
  Markup items;
  for (const std::string& step : steps_to_final_mark(student)) {
    items += html::format("<li>{}</li>", step);
  }
  return items.empty() ? items
                       : items + html::format("<li><b>{}</b></li>", final_total_text(student));
}

Markup review_section(const ClassReport& report) {
  Markup rows;
  for (std::size_t place = 0; place < report.students.size(); ++place) {
    const Markup items = final_mark_items(report.students[place]);
    rows += items.empty() ? items
                          : html::format("<tr><td>{}</td><td><ul>{}</ul></td></tr>\n",
                                         answer_button(report, place, 0), items);
  }
  return html::section(
      "review", "Adjustments",
      html::lead(
          "Open an answer, and enter points or a comment beside its source. This browser keeps "
          "your entries. Save them as a file, and give that to gpulab grade with --adjust.") +
          html::drawing("review", review_data(report).dump()) +
          (rows.empty() ? rows : list_card(rows)));
}

}  // namespace gpulab
