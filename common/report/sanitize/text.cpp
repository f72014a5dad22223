#include <fmt/core.h>

#include "base/os/process.hpp"
#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "report/estimate_text.hpp"
#include "report/sanitize/formats.hpp"
#include "report/terminal.hpp"

namespace gpulab::sanitize {
namespace {

std::string launches_text(std::size_t count) {
  return fmt::format("{} {}", count, count == 1 ? "launch" : "launches");
}

std::string finding_text(const PlacedFinding& placed, const Style& style) {
  std::string text = format_finding(placed.finding, placed.file, style);
  if (placed.count > 1) {
    text += placed.kernel.empty() ? fmt::format("  This happens {} times.\n", placed.count)
                                  : fmt::format("  {} launches show it.\n", placed.count);
  }
  return text;
}

std::string kernel_text(const KernelSummary& kernel, const std::string& gpu, const Style& style) {
  const auto name_of_line = [&](const Place& place) {
    return place.file == kernel.place.file ? fmt::format("line {}", place.line)
                                           : printable(place.name());
  };
  std::string text = fmt::format("{} ({}), {}\n", style(Tone::strong, printable(kernel.name)),
                                 printable(kernel.place.name()), launches_text(kernel.launches));
  for (const CostlyAccess& access : kernel.costliest) {
    const char* one = access.metric == Metric::sectors ? "sector" : "bank pass";
    text += fmt::format("  {}: {}, {} {}\n", name_of_line(access.place), access.name, access.amount,
                        access.amount == 1 ? one : text_of(access.metric).unit);
    for (const std::string& line : wrap(access.cause, prose_width)) {
      text += "    " + line + "\n";
    }
  }
  if (kernel.time) {
    text += indented_prose(
        fmt::format("Estimate: {}{} on the {}, {}.", rough_time_text(kernel.time->seconds),
                    kernel.launches > 1 ? " in all" : "", gpu,
                    bound_text(*kernel.time, name_of_line(kernel.slowest_place))));
  }
  return text;
}

std::string summary_text(const Report& report, const Style& style) {
  const std::size_t errors = report.count(Severity::error);
  const std::size_t warnings = report.count(Severity::warning);
  std::string text = fmt::format(
      "gpulab sanitize: {}{}. The simulator checked {}",
      errors == 0 ? style(Tone::good, "no errors") : style(Tone::bad, count_of(errors, "error")),
      warnings == 0 ? "" : ", " + count_of(warnings, "warning"),
      launches_text(report.checked_launches));
  if (const std::size_t rest = report.unchecked_launches + report.skipped_launches; rest > 0) {
    text += ", and " + style(Tone::doubtful, fmt::format("{} ran unchecked on the driver", rest));
  }
  text += ".\n";
  if (report.end.signal != 0) {
    text +=
        fmt::format("The program was ended by a signal: {}.\n", os::signal_name(report.end.signal));
  } else if (report.end.status != 0) {
    text += fmt::format("The program ended with status {}.\n", report.end.status);
  }
  return text;
}

}  // namespace

std::string report_text(const Report& report, const Style& style) {
  // The findings come last, where a terminal leaves them in sight.
  std::string text =
      report.kernels.empty() ? "" : "\nThe most expensive accesses of each kernel:\n";
  for (const KernelSummary& kernel : report.kernels) {
    text += kernel_text(kernel, report.gpu, style);
  }
  bool lacks_lines = false;
  for (const PlacedFinding& placed : report.findings) {
    text += "\n" + finding_text(placed, style);
    lacks_lines =
        lacks_lines || (placed.finding.line == 0 && placed.finding.code != Code::not_checked);
  }
  if (lacks_lines) {
    text += "\nCompile C or C++ host code with -g, and findings will name its lines.\n";
  }
  return text + "\n" + summary_text(report, style);
}

std::string progress_text(std::size_t checked_launches, const std::optional<Advance>& advance) {
  return launches_text(checked_launches) + " checked" +
         (advance ? fmt::format("; now {}, at group {} of {}", printable(advance->kernel),
                                advance->groups_done, advance->groups)
                  : "");
}

}  // namespace gpulab::sanitize
