#include <algorithm>
#include <array>
#include <numeric>

#include "base/text/text.hpp"
#include "grader/publish/report/sections.hpp"
#include "report/result_html.hpp"

namespace gpulab {
namespace {

constexpr std::array charted_statuses{Status::passed,      Status::partial, Status::failed,
                                      Status::not_started, Status::missing, Status::unchecked};

Markup mean_text(const std::vector<double>& marks) {
  return marks.empty() ? "–"
                       : html::format("{:.1f}", std::accumulate(marks.begin(), marks.end(), 0.0) /
                                                    static_cast<double>(marks.size()));
}

Markup histogram_of(const std::vector<double>& marks, double possible) {
  constexpr std::size_t bins = 10;
  std::array<std::size_t, bins> counts{};
  for (const double mark : marks) {
    // The nudge keeps a mark that lies on an edge from being rounded below it.
    const double tenths = possible > 0 ? mark * bins / possible + 1e-9 : 0;
    ++counts.at(std::min(static_cast<std::size_t>(tenths), bins - 1));
  }
  const std::size_t most = *std::max_element(counts.begin(), counts.end());
  Markup columns;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    columns += html::format(R"(<li><b>{}</b><i style="height:{}px"></i><span>{}–{}</span></li>)",
                            counts.at(bin), 150 * counts.at(bin) / most, 10 * bin,
                            bin + 1 == bins ? 100 : 10 * bin + 9);
  }
  return html::format("<ul class=\"histogram\">{}</ul>\n", columns);
}

Markup totals_card(const ClassReport& report) {
  std::vector<double> marks;
  double possible = 0;
  for (const StudentResults& student : report.students) {
    if (const Total total = final_marks(student).total; total.complete) {
      marks.push_back(total.points.earned);
      possible = total.points.possible;
    }
  }
  if (marks.empty()) {
    return html::notice("Nobody has a total yet.");
  }
  std::sort(marks.begin(), marks.end());
  const double median = (marks[marks.size() / 2] + marks[(marks.size() - 1) / 2]) / 2;
  const std::size_t open = report.students.size() - marks.size();
  return html::format(
      "<div class=\"card\"><p id=\"averages\">Out of {}: median <b>{}</b>, mean <b>{}</b>, from {} "
      "to {}.{}</p>\n{}<p class=\"faint axis\">Students by per cent of the points</p></div>\n",
      format_points(possible), format_points(median), mean_text(marks),
      format_points(marks.front()), format_points(marks.back()),
      open == 0 ? ""
                : html::format(" This leaves out {} with no total.", count_of(open, "student")),
      histogram_of(marks, possible));
}

Markup exercise_row(const ClassReport& report, std::size_t exercise) {
  std::map<Status, std::size_t> counts;
  std::vector<double> marks;
  for (const StudentResults& student : report.students) {
    const Result& result = student.results[exercise];
    ++counts[result.status];
    if (result.status != Status::unchecked) {
      marks.push_back(result.points().earned);
    }
  }
  Markup bar;
  for (const auto& [status, count] : counts) {
    bar += html::format(R"(<i class="{0}" style="flex:{1}" title="{1} {2}">{1}</i>)",
                        name_of(status), count, status_words(status));
  }
  return html::format(
      "<tr><th><code>{}</code></th><td><div class=\"stack\">{}</div></td><td>{}</td></tr>\n",
      report.selection[exercise]->name, bar, mean_text(marks));
}

}  // namespace

Markup spread_section(const ClassReport& report) {
  Markup legend;
  for (const Status status : charted_statuses) {
    legend += html::format("<i class=\"{}\">{}</i>", name_of(status), status_words(status));
  }
  Markup rows;
  for (std::size_t exercise = 0; exercise < report.selection.size(); ++exercise) {
    rows += exercise_row(report, exercise);
  }
  return html::section(
      "spread", "The spread of marks",
      html::format("<div class=\"pair\">{}<div class=\"card long\"><table class=\"outcomes\">"
                   "<tr><td colspan=\"2\"><div class=\"stack legend\">{}</div></td>"
                   "<td class=\"faint\">mean</td></tr>\n{}</table></div></div>\n",
                   totals_card(report), legend, rows));
}

}  // namespace gpulab
