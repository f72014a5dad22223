#include <algorithm>

#include "report/result_html.hpp"
#include "report/timing/roofline.hpp"

namespace gpulab {

/// The build puts the files of assets/ into the program.
html::Assets bench_assets();

}  // namespace gpulab

namespace gpulab::bench {
namespace {

Markup table_html(const std::vector<std::vector<std::string>>& table) {
  Markup rows;
  for (const std::vector<std::string>& row : table) {
    Markup cells;
    for (const std::string& cell : row) {
      const bool heads = &row == &table.front() || &cell == &row.front();
      cells += heads ? html::format("<th>{}</th>", cell) : html::format("<td>{}</td>", cell);
    }
    rows += html::format("<tr>{}</tr>\n", cells);
  }
  return html::format("<div class=\"scroll\"><table class=\"times\">\n{}</table></div>\n", rows);
}

/// Each entry's speed as a bar, beside the roof's.
Markup speed_bars(const Contest& contest, const Roofs& roofs) {
  double longest = 1;
  for (const Entry& entry : contest.entries) {
    if (entry.is_timed()) {
      longest = std::max(longest, roofs.share(contest.workload, entry.timing.median()));
    }
  }
  Markup bars;
  const auto add = [&](const std::string& series, const std::string& label, double share) {
    bars += html::format("<span>{}</span><i class=\"{}\" style=\"width:{:.2f}%\"></i>\n", label,
                         series, 100 * share / longest);
  };
  for (const Entry& entry : contest.entries) {
    if (entry.is_timed()) {
      add(series_of(contest, entry), entry.label,
          roofs.share(contest.workload, entry.timing.median()));
    }
  }
  add("limit", "the roof", 1);
  return html::format("<div class=\"speeds\">\n{}</div>\n", bars);
}

Markup contest_section(const Contest& contest, const Roofs& roofs) {
  Markup body;
  if (const auto table = table_of(contest, roofs); !table.empty()) {
    const Markup plot = contest.workload.operations > 0 ? roofline_plot(contest, roofs) : "";
    body = html::lead("{}. {}", contest.description, remarks_on(contest, roofs)) +
           html::format("<div class=\"contest\"><div class=\"card\">{}{}</div>\n{}</div>\n",
                        table_html(table), speed_bars(contest, roofs),
                        html::unless_empty("<div class=\"card\">{}</div>\n", plot));
    for (const std::string& remark : gpu_remarks(contest)) {
      body += html::format("<p>{}</p>\n", remark);
    }
  }
  for (const Entry& entry : contest.entries) {
    if (!entry.is_timed()) {
      body += html::notice(html::format("{} is {}.", entry.label, excuse_of(entry))) +
              finding_cards(entry.obstacles());
    }
  }
  return html::section(contest.name, contest.name, body);
}

}  // namespace

std::string report_page(const Report& report) {
  Markup body = html::format(
      "<h1>gpulab bench</h1>\n"
      "<p class=\"lead\">On {}. Each time is the median of runs whose outputs were right. No "
      "kernel gets far above the roof, which is the device's measured rate of copying or of "
      "arithmetic, whichever limits the task more. Bytes and operations are those that the task "
      "needs, so work that an answer adds shows as a lower speed.</p>\n",
      report.device);
  for (const Contest& contest : report.contests) {
    body += contest_section(contest, report.roofs);
  }
  return html::page("gpulab bench", bench_assets(), body);
}

}  // namespace gpulab::bench
