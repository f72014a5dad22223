#include "report/timing/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "report/estimate_text.hpp"
#include "report/terminal.hpp"

namespace gpulab::bench {
namespace {

using Row = std::vector<std::string>;

std::string three_digits(double number) {
  return number >= 99.95  ? fmt::format("{:.0f}", number)
         : number < 0.001 ? "<0.001"
                          : fmt::format("{:#.3g}", number);
}

std::string aligned(const std::vector<Row>& table, const Style& style) {
  std::vector<std::size_t> widths;
  for (const Row& row : table) {
    widths.resize(row.size());
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], character_count(row[column]));
    }
  }
  std::string text;
  for (const Row& row : table) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - character_count(row[column]), ' ');
      line += column == 0 ? "  " + row[column] + padding : "   " + padding + row[column];
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += (&row == &table.front() ? style(Tone::faint, line) : line) + "\n";
  }
  return text;
}

}  // namespace

std::string_view unit_of(Arithmetic arithmetic) {
  constexpr std::array units{"Gop/s", "Gflop/s", "Gpopcount/s"};
  return units.at(static_cast<std::size_t>(arithmetic));
}

std::string billions_text(double rate) { return three_digits(rate / 1e9); }

std::vector<Row> table_of(const Contest& contest, const Roofs& roofs) {
  const Workload& workload = contest.workload;
  double one_core = 0;
  std::vector<const Entry*> timed;
  for (const Entry& entry : contest.entries) {
    if (entry.is_timed()) {
      timed.push_back(&entry);
      one_core = entry.kind == Entry::Kind::one_core ? entry.timing.median() : one_core;
    }
  }
  if (timed.empty()) {
    return {};
  }

  std::vector<Row> table;
  const auto add = [&](Row row, std::string operations, std::string share, std::string speed_up) {
    if (workload.operations > 0) {
      row.push_back(std::move(operations));
    }
    row.push_back(std::move(share));
    if (one_core > 0) {
      row.push_back(std::move(speed_up));
    }
    table.push_back(std::move(row));
  };
  add({"", "time", "GB/s"}, std::string(unit_of(workload.arithmetic)), "of the roof", "speed-up");
  for (const Entry* entry : timed) {
    const double seconds = entry->timing.median();
    // The roofs are the device's, and say nothing of one core.
    add({entry->label, time_text(seconds), billions_text(workload.bytes / seconds)},
        billions_text(workload.operations / seconds),
        entry->kind == Entry::Kind::one_core
            ? ""
            : fmt::format("{:.1f}%", 100 * roofs.share(workload, seconds)),
        three_digits(one_core / seconds) + "×");
  }
  add({"copy rate", time_text(roofs.copy_seconds(workload)), billions_text(roofs.bytes_per_second)},
      "", "", "");
  if (workload.operations > 0) {
    add({"arithmetic rate", time_text(roofs.arithmetic_seconds(workload)), ""},
        billions_text(roofs.operations_per_second.at(workload.arithmetic)), "", "");
  }
  return table;
}

std::string remarks_on(const Contest& contest, const Roofs& roofs) {
  const Workload& workload = contest.workload;
  const bool arithmetic_binds = roofs.arithmetic_seconds(workload) > roofs.copy_seconds(workload);
  std::vector<std::string> remarks{
      workload.operations == 0
          ? "No operations are counted here, so the roof is the copy rate."
          : fmt::format("At {:.4g} operations for each byte, the roof is the {} rate.",
                        workload.operations / workload.bytes,
                        arithmetic_binds ? "arithmetic" : "copy")};
  bool above_roof = false;
  bool brief = false;
  for (const Entry& entry : contest.entries) {
    if (entry.is_timed() && entry.kind == Entry::Kind::one_core) {
      remarks.push_back(fmt::format("One core ran {}.", entry.origin));
    } else if (entry.is_timed()) {
      above_roof = above_roof || roofs.share(workload, entry.timing.median()) > 1;
      brief = brief || entry.timing.median() < 100e-6;
    }
  }
  if (above_roof && !arithmetic_binds) {
    remarks.emplace_back("Data in a cache, or reads with few writes, can be faster than a copy.");
  }
  if (brief) {
    remarks.emplace_back("A run this short is mostly the cost of launching it.");
  }
  return join(remarks, " ");
}

std::vector<std::string> gpu_remarks(const Contest& contest) {
  if (!contest.on_cpu) {
    return {};
  }
  std::vector<std::string> remarks{
      "These times are from a CPU. A kernel with the right shape for a GPU is often slow there, "
      "because one core runs all the work-items of a group."};
  if (!contest.handout_on_cpus.empty()) {
    remarks.back() += fmt::format(" See \"{}\" in {}.", section_on_cpus, contest.handout_on_cpus);
  }
  for (const Entry& entry : contest.entries) {
    if (entry.forecast) {
      remarks.push_back(forecast_text(*entry.forecast, "Estimate for " + entry.label));
    }
  }
  return remarks;
}

std::string excuse_of(const Entry& entry) {
  const std::string_view status = entry.status();
  return fmt::format("not timed: {}",
                     status == "not_started" ? "it is not started"
                     : status == "missing"   ? "there is no file " + entry.origin
                     : status == "unchecked" ? "the kit or the machine failed"
                     : entry.timing.failure  ? "it fails at this size"
                     : entry.checked && entry.checked->second_opinion == Opinion::withheld
                         ? "its printf has a bad format"
                         : "it must be right and safe first");
}

std::string contest_text(const Contest& contest, const Roofs& roofs, const Style& style) {
  std::string text = style(Tone::strong, contest.name);
  if (contest.description.empty() && contest.entries.size() == 1) {
    text += "  " + style(Tone::faint, excuse_of(contest.entries.front()));
  } else if (!contest.description.empty()) {
    text += "  " + contest.description;
  }
  text += "\n";
  if (const std::vector<Row> table = table_of(contest, roofs); !table.empty()) {
    text += aligned(table, style);
    text += indented_prose(remarks_on(contest, roofs));
    for (const std::string& remark : gpu_remarks(contest)) {
      text += indented_prose(remark);
    }
  }
  for (const Entry& entry : contest.entries) {
    if (!entry.is_timed() && contest.entries.size() > 1) {
      text += fmt::format("  {} is {}.\n", style(Tone::doubtful, entry.label), excuse_of(entry));
    }
    for (const Finding& finding : entry.obstacles().findings) {
      text += "\n" + format_finding(finding, entry.origin, style);
    }
  }
  return text;
}

}  // namespace gpulab::bench
