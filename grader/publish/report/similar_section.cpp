#include <algorithm>
#include <span>

#include "base/text/text.hpp"
#include "grader/publish/report/sections.hpp"

namespace gpulab {
namespace {

Markup match_row(const ClassReport& report, const Match& match) {
  const auto exercise = static_cast<std::size_t>(
      std::ranges::find(report.selection, match.exercise) - report.selection.begin());
  return html::format("<tr><td>{}</td><th><code>{}</code></th><td>{}</td><td>{}</td></tr>\n",
                      match.weight, match.exercise->name, likeness_in_words(match),
                      answer_buttons(report, match.students, exercise));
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

}  // namespace gpulab
