#include <algorithm>
#include <span>

#include "base/text/text.hpp"
#include "grader/publish/report/sections.hpp"

namespace gpulab {
namespace {

std::size_t place_of(const ClassReport& report, const Exercise* exercise) {
  return static_cast<std::size_t>(std::ranges::find(report.selection, exercise) -
                                  report.selection.begin());
}

Markup match_row(const ClassReport& report, const Match& match) {
  return html::format("<tr><td>{}</td><th><code>{}</code></th><td>{}</td><td>{}</td></tr>\n",
                      match.weight, match.exercise->name, likeness_in_words(match),
                      answer_buttons(report, match.students, place_of(report, match.exercise)));
}

}  // namespace

Markup similar_section(const ClassReport& report) {
  constexpr std::size_t most_rows = 100;
  const std::vector<Match>& matches = report.similarities.matches;
  Markup rows;
  for (const Match& match : std::span(matches).first(std::min(matches.size(), most_rows))) {
    rows += match_row(report, match);
  }
  Markup body = html::notice(no_matches);
  if (!rows.empty()) {
    body = html::lead("{}", matches_caveat) +
           html::format(
               "<div class=\"card long\"><table class=\"list\"><tr class=\"faint\"><td>Weight</td>"
               "<td>Exercise</td><td>Shared code</td><td>Students</td></tr>\n{}</table></div>\n",
               rows);
  }
  if (matches.size() > most_rows) {
    body += html::notice(html::format("These are the first {}. similarity/matches.txt has all {}.",
                                      most_rows, matches.size()));
  }
  if (const std::string lack = lack_of_solutions(report.similarities); !lack.empty()) {
    body += html::notice(lack);
  }
  return html::section("similar", "Similar answers", body);
}

Markup identical_section(const ClassReport& report) {
  Markup rows;
  for (const IdenticalAnswers& group : report.similarities.identical) {
    rows +=
        html::format("<tr><th><code>{}</code></th><td>{} beyond the stub</td><td>{}</td></tr>\n",
                     group.exercise->name, count_of(group.length, "token"),
                     answer_buttons(report, group.students, place_of(report, group.exercise)));
  }
  return html::section("identical", "Identical answers",
                       rows.empty() ? html::notice(no_identical_answers)
                                    : html::lead(identical_answers_caveat) + list_card(rows));
}

}  // namespace gpulab
