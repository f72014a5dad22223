#include <fmt/core.h>

#include <algorithm>

#include "base/markup/html.hpp"
#include "report/result_html.hpp"
#include "report/timing/roofline.hpp"

namespace gpulab {

/// The build puts the files of assets/ into the program.
html::Assets bench_assets();

}  // namespace gpulab

namespace gpulab::bench {
namespace {

std::string table_html(const std::vector<std::vector<std::string>>& table) {
  std::string rows;
  for (const std::vector<std::string>& row : table) {
    rows += "<tr>";
    for (const std::string& cell : row) {
      const bool heads = &row == &table.front() || &cell == &row.front();
      rows += fmt::format("<{0}>{1}</{0}>", heads ? "th" : "td", html::escape(cell));
    }
    rows += "</tr>\n";
  }
  return "<div class=\"scroll\"><table class=\"times\">\n" + rows + "</table></div>\n";
}

/// Each entry's speed as a bar, beside the roof's.
std::string speed_bars(const Contest& contest, const Roofs& roofs) {
  double longest = 1;
  for (const Entry& entry : contest.entries) {
    if (entry.is_timed()) {
      longest = std::max(longest, roofs.share(contest.workload, entry.timing.median()));
    }
  }
  std::string bars;
  const auto add = [&](const std::string& series, const std::string& label, double share) {
    bars += fmt::format("<span>{}</span><i class=\"{}\" style=\"width:{:.2f}%\"></i>\n",
                        html::escape(label), series, 100 * share / longest);
  };
  for (const Entry& entry : contest.entries) {
    if (entry.is_timed()) {
      add(series_of(contest, entry), entry.label,
          roofs.share(contest.workload, entry.timing.median()));
    }
  }
  add("limit", "the roof", 1);
  return "<div class=\"speeds\">\n" + bars + "</div>\n";
}

std::string contest_section(const Contest& contest, const Roofs& roofs) {
  std::string body;
  if (const auto table = table_of(contest, roofs); !table.empty()) {
    body = fmt::format(
        "<p class=\"lead\">{}. {}</p>\n<div class=\"contest\"><div class=\"card\">{}{}</div>\n{}"
        "</div>\n",
        html::escape(contest.description), html::escape(remarks_on(contest, roofs)),
        table_html(table), speed_bars(contest, roofs),
        contest.workload.operations > 0
            ? "<div class=\"card\">" + roofline_plot(contest, roofs) + "</div>\n"
            : "");
  }
  for (const Entry& entry : contest.entries) {
    if (!entry.is_timed()) {
      body += html::notice(fmt::format("{} is {}.", entry.label, excuse_of(entry))) +
              finding_cards(entry.obstacles());
    }
  }
  return html::section(contest.name, contest.name, body);
}

}  // namespace

std::string report_page(const Report& report) {
  std::string body = fmt::format(
      "<h1>gpulab bench</h1>\n<p class=\"lead\">On {}. Each time is the median of runs whose "
      "outputs were right. No kernel gets far above the roof, which is the device's measured rate "
      "of copying or of arithmetic, whichever runs out first. Bytes and operations are those that "
      "the task needs, so work that an answer adds shows as a lower speed.</p>\n",
      html::escape(report.device));
  for (const Contest& contest : report.contests) {
    body += contest_section(contest, report.roofs);
  }
  return html::page("gpulab bench", bench_assets(), body);
}

}  // namespace gpulab::bench
