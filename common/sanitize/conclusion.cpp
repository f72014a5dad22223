#include "sanitize/conclusion.hpp"

#include <fmt/core.h>

#include "base/text/text.hpp"
#include "sanitize/host_findings.hpp"
#include "sanitize/kernel_findings.hpp"

namespace gpulab::sanitize {
namespace {

/// The same for two findings that one change would fix. A library makes many programs from one
/// text, so a line is known by what it says. Where there is no line, only the words can tell.
std::string cause_of(const PlacedFinding& placed) {
  const Finding& finding = placed.finding;
  std::string cause = finding.title;
  if (placed.kernel.empty()) {
    return fmt::format("{}\n{}:{}\n{}", cause, placed.file, finding.line, finding.explanation);
  }
  std::erase_if(cause, [](char letter) { return contains("-0123456789", {&letter, 1}); });
  std::set<std::string> lines;
  for (const Excerpt& excerpt : finding.excerpts) {
    lines.insert(fmt::format("{} {}", excerpt.line, excerpt.text));
  }
  return cause + join({lines.begin(), lines.end()}, "\n");
}

}  // namespace

Conclusion::Conclusion(const Observed& observed, const std::vector<std::string>& command,
                       const std::vector<std::string>& kernels)
    : host_(observed.stacks, command.front()) {
  list_programs(observed, command);
  for (const KernelRuns& kernel : observed.kernels) {
    const Lines lines = std::cref(lines_of(kernel));
    for (const Counted<Finding>& finding : kernel_findings(kernel, host_)) {
      add(finding, lines, kernel.name);
    }
    const bool is_faulty = std::ranges::any_of(kernel.faults, [](const SeenFault& seen) {
      return is_undefined_behaviour(seen.fault.kind);
    });
    report_.kernels.push_back(
        {kernel.name, lines(kernel.line), kernel.launches, costliest_accesses(kernel, lines),
         is_faulty ? std::nullopt : std::optional(kernel.time), lines(kernel.time.line)});
  }
  for (const Counted<Finding>& finding : host_findings(observed, host_)) {
    add(finding, std::cref(host_));
  }
  note_unlaunched(observed, kernels);
  std::ranges::stable_sort(report_.findings, {},
                           [](const PlacedFinding& one) { return one.finding.severity; });

  report_.checked_launches = observed.checked_launches();
  for (const auto& [launch, count] : observed.unchecked) {
    (launch.reason.empty() ? report_.skipped_launches : report_.unchecked_launches) += count;
  }
  report_.gpu = observed.gpu.name;
  report_.end = observed.end;
}

void Conclusion::list_programs(const Observed& observed, const std::vector<std::string>& command) {
  const std::vector<os::Path> nearby =
      observed.kernels.empty() ? std::vector<os::Path>{} : likely_sources(command);
  for (const KernelRuns& kernel : observed.kernels) {
    std::vector<os::Path> candidates;
    for (const int line : host_.with_lines(kernel.program->site).lines) {
      candidates.emplace_back(host_(line).file);
    }
    candidates.insert(candidates.end(), nearby.begin(), nearby.end());
    const auto number =
        std::ranges::find(observed.programs, kernel.program) - observed.programs.begin() + 1;
    programs_.try_emplace(kernel.program.get(), *kernel.program, candidates,
                          fmt::format("<program {}>", number));
  }
}

void Conclusion::note_unlaunched(const Observed& observed,
                                 const std::vector<std::string>& kernels) {
  std::vector<std::string> launched;
  launched.reserve(observed.kernels.size() + observed.unchecked.size());
  for (const KernelRuns& kernel : observed.kernels) {
    launched.push_back(kernel.name);
  }
  for (const Counted<UncheckedLaunch>& launch : observed.unchecked) {
    launched.push_back(launch.what.kernel);
  }
  for (const std::string& name : kernels) {
    if (std::ranges::count(launched, name) == 0) {
      const std::string other = closest(name, launched);
      add({{.code = Code::not_checked,
            .severity = Severity::warning,
            .title = fmt::format("the program launched no kernel named {}", name),
            .explanation = other.empty() ? "" : fmt::format("Did you mean {}?", other)},
           1},
          std::cref(host_));
    }
  }
}

void Conclusion::add(const Counted<Finding>& finding, const Lines& lines,
                     const std::string& kernel) {
  PlacedFinding fresh = placed(finding.what, lines);
  fresh.kernel = kernel;
  fresh.count = 0;
  const auto [cause, is_new] = causes_.try_emplace(cause_of(fresh), report_.findings.size());
  if (is_new) {
    report_.findings.push_back(std::move(fresh));
  }
  report_.findings[cause->second].count += finding.count;
}

}  // namespace gpulab::sanitize
