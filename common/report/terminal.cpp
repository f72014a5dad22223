#include "report/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"

namespace gpulab {
namespace {

std::vector<std::string> excerpt_lines(const std::vector<Excerpt>& excerpts, const Style& style) {
  std::size_t indent = std::string::npos;
  std::size_t width = 0;
  for (const Excerpt& excerpt : excerpts) {
    indent = std::min({indent, excerpt.text.find_first_not_of(' '), excerpt.text.size()});
    width = std::max(width, character_count(excerpt.text));
  }
  std::vector<std::string> lines;
  for (const Excerpt& excerpt : excerpts) {
    std::string line =
        style(Tone::faint, fmt::format("{:>3} | ", excerpt.line)) + excerpt.text.substr(indent);
    if (!excerpt.label.empty()) {
      line += std::string(width - character_count(excerpt.text) + 4, ' ') +
              style(Tone::doubtful, excerpt.label);
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

std::string standing_text(const Result& result, const Style& style) {
  if (result.status == Status::unchecked) {
    return style(Tone::doubtful, "unchecked");
  }
  if (result.status == Status::not_started || result.status == Status::missing) {
    return (result.only_case.empty() && !result.is_warm_up ? points_text(result.points()) + "   "
                                                           : "") +
           style(Tone::faint, result.status == Status::missing ? "missing" : "not started");
  }
  if (!result.only_case.empty()) {
    const bool passes = result.status == Status::passed;
    return fmt::format(
        "case {} {}   {}", result.only_case,
        style(passes ? Tone::good : Tone::bad, !passes                   ? "fails"
                                               : result.outputs_compared ? "passes"
                                                                         : "shows no fault"),
        style(Tone::faint, "one case gives no mark"));
  }
  const Tone tone = result.status == Status::passed    ? Tone::good
                    : result.status == Status::partial ? Tone::doubtful
                                                       : Tone::bad;
  if (result.is_warm_up) {
    return style(tone, result.status == Status::passed ? "passed" : "not passed") + "   " +
           style(Tone::faint, "a warm-up has no points");
  }
  std::string text = style(tone, points_text(result.points()));
  for (const auto& [name, part] : {std::pair{"output", result.output},
                                   {"safety", result.safety},
                                   {"efficiency", result.efficiency},
                                   {"speed", result.speed}}) {
    text += part.possible > 0 ? fmt::format("   {} {}", name, points_text(part)) : "";
  }
  return text;
}

std::string groups_line(const Result& result) {
  std::vector<std::string> right;
  std::vector<std::string> wrong;
  for (const GroupMark& group : result.groups) {
    (group.passed ? right : wrong).push_back(group.name);
  }
  // No points say so where the outputs earn none, as in a repair.
  if (result.output.possible == 0 && result.only_case.empty() && !result.groups.empty() &&
      (right.empty() || wrong.empty())) {
    return wrong.empty() ? "  The outputs are right in every group of cases.\n"
                         : "  The outputs are wrong in every group of cases.\n";
  }
  return right.empty() || wrong.empty()
             ? ""
             : fmt::format("  Right: {}.  Wrong: {}.\n", join(right, ", "), join(wrong, ", "));
}

std::string costs_line(const Result& result) {
  std::vector<std::string> costs;
  for (const MeasuredCost& cost : result.costs) {
    costs.push_back(
        fmt::format("{} of {} {}", cost.measured, cost.allowed, text_of(cost.metric).unit));
  }
  return costs.empty() ? "" : fmt::format("  Budget used: {}.\n", join(costs, ", "));
}

/// The other opinions come with a note.
std::string opinion_line(const Result& result) {
  switch (result.second_opinion) {
    case Opinion::agreed:
      return "  The device agrees with the simulator.\n";
    case Opinion::withheld:
      return "  No device runs this kernel until the format of its printf is fixed.\n";
    default:
      return "";
  }
}

}  // namespace

std::string indented_prose(std::string_view paragraph) {
  std::string text;
  for (const std::string& line : wrap(paragraph, prose_width)) {
    text += "  " + line + "\n";
  }
  return text;
}

std::string points_text(const Points& points) {
  return format_points(points.earned) + "/" + format_points(points.possible);
}

std::string case_sentences(const Finding& finding) {
  return std::string(
      trim((finding.seen_with.empty() ? "" : "Seen with " + finding.seen_with + ". ") +
           (finding.case_name.empty() ? "" : "This is the case " + finding.case_name + ".")));
}

std::vector<std::string> finding_details(const Finding& finding, const Style& style) {
  std::vector<std::string> lines = excerpt_lines(finding.excerpts, style);
  for (const std::string& row : finding.table) {
    lines.push_back("  " + row);
  }
  for (std::string& line : wrap(finding.explanation, prose_width)) {
    lines.push_back(std::move(line));
  }
  if (std::string sentences = case_sentences(finding); !sentences.empty()) {
    lines.push_back(std::move(sentences));
  }
  if (!finding.trace_command.empty()) {
    lines.push_back("To see why: " + finding.trace_command);
  }
  return lines;
}

std::string format_finding(const Finding& finding, const std::string& path, const Style& style) {
  constexpr std::array tones{Tone::bad, Tone::doubtful, Tone::strong};
  const std::string place =
      finding.line > 0 ? fmt::format("{}:{}:", path, finding.line) : path + ":";
  std::string text = fmt::format("{} {} {}\n", style(Tone::strong, place),
                                 style(tones.at(static_cast<std::size_t>(finding.severity)),
                                       std::string(name_of(finding.severity)) + ":"),
                                 style(Tone::strong, finding.title));
  for (const std::string& line : finding_details(finding, style)) {
    text.append("  ").append(line).append("\n");
  }
  return text;
}

std::string format_result(const Result& result, const Style& style, std::size_t name_width) {
  std::string text =
      fmt::format("{}  {}\n", style(Tone::strong, fmt::format("{:<{}}", result.name, name_width)),
                  standing_text(result, style));
  text += groups_line(result) + costs_line(result) + opinion_line(result);
  if (!result.outputs_compared) {
    text += indented_prose(outputs_not_compared);
  }
  for (const Finding& finding : result.findings) {
    text += "\n" + format_finding(finding, result.path, style);
  }
  return text;
}

std::string format_second_opinion(const Result& preview, const Result& result, const Style& style) {
  if (result.points().earned != preview.points().earned || result.status != preview.status) {
    return "\nThe device changes the mark:\n\n" + format_result(result, style);
  }
  std::string text = opinion_line(result);
  if (!text.empty() && !preview.findings.empty()) {
    text = "\n" + std::string(trim(text)) + "\n";
  }
  for (const Finding& finding : result.findings) {
    if (std::ranges::none_of(preview.findings,
                             [&](const Finding& shown) { return shown.title == finding.title; })) {
      text += "\n" + format_finding(finding, result.path, style);
    }
  }
  return text;
}

std::string format_total(const std::vector<Result>& results, const Style& style) {
  const Total total = total_of(results);
  std::vector<std::string> counts;
  for (const Status status : {Status::passed, Status::partial, Status::failed, Status::not_started,
                              Status::missing, Status::unchecked}) {
    const auto count = std::ranges::count_if(
        results, [&](const Result& result) { return result.status == status; });
    if (count > 0) {
      counts.push_back(
          fmt::format("{} {}", count, replace_all(std::string(name_of(status)), "_", " ")));
    }
  }
  return fmt::format(
      "{} ({})\n",
      style(Tone::strong, total.complete ? "Total " + points_text(total.points) : "No total yet"),
      join(counts, ", "));
}

}  // namespace gpulab
