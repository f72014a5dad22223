#include "sanitize/host_findings.hpp"

#include <fmt/core.h>

#include "base/text/text.hpp"
#include "sanitize/command_window.hpp"

namespace gpulab::sanitize {
namespace {

Finding at_site(const host::Site& site, Code code, Severity severity, std::string title,
                std::string explanation) {
  Finding finding = at_line(code, site.line(), std::move(title), std::move(explanation));
  finding.severity = severity;
  if (site.lines.size() > 1 && site.lines[1] != site.line()) {
    finding.excerpts.push_back({site.lines[1], "called from here"});
  }
  return finding;
}

/// One for all, since a program that releases nothing at its end would draw a page of them.
Finding leak_finding(const std::vector<Counted<Made>>& leaks, const HostLines& lines) {
  constexpr std::size_t most_lines = 8;
  std::map<std::string, std::size_t> by_noun;
  std::map<std::pair<int, std::string>, std::size_t> by_line;
  std::size_t all = 0;
  for (const auto& [made, count] : leaks) {
    by_noun[made.noun] += count;
    by_line[{lines.with_lines(made.site).line(), made.noun}] += count;
    all += count;
  }
  std::vector<std::string> kinds;
  kinds.reserve(by_noun.size());
  for (const auto& [noun, count] : by_noun) {
    kinds.push_back(count_of(count, noun));
  }
  std::vector<std::pair<std::pair<int, std::string>, std::size_t>> sources(by_line.begin(),
                                                                           by_line.end());
  std::ranges::stable_sort(sources, std::greater(), [](const auto& entry) { return entry.second; });
  sources.resize(std::min(sources.size(), most_lines));

  Finding finding{
      .code = Code::api_misuse,
      .severity = Severity::warning,
      .line = sources.front().first.first,
      .title = fmt::format("{} {} never released", join_in_words(kinds), all == 1 ? "is" : "are"),
      .explanation =
          "The end of the program frees them, but objects that are made again and again add up "
          "until the device has no memory left. You must release each object that a call gives "
          "you."};
  for (const auto& [source, count] : sources) {
    finding.excerpts.push_back({source.first, "makes " + count_of(count, source.second)});
  }
  return finding;
}

void add_unchecked(const Observed& observed, const HostLines& lines,
                   std::vector<Counted<Finding>>& findings) {
  for (const auto& [launch, count] : observed.unchecked) {
    if (!launch.reason.empty()) {
      findings.push_back({at_site(lines.with_lines(launch.site), Code::not_checked, Severity::note,
                                  launch.kernel + " ran on the driver, and was not checked",
                                  "The simulator did not run it, because " + launch.reason + "."),
                          count});
    }
  }
  for (const std::string& kernel : observed.interrupted) {
    findings.push_back({at_site({}, Code::not_checked, Severity::note,
                                "the program ended during a launch of " + kernel,
                                "That launch was not checked. If it took too long, try a smaller "
                                "input, and look for a loop that does not end."),
                        1});
  }
  for (const std::string& reason : observed.reasons_for_unknown_order) {
    findings.push_back({at_site({}, Code::not_checked, Severity::note,
                                "the order of commands was not checked to the end",
                                "gpulab cannot follow it, because " + reason + "."),
                        1});
  }
  if (observed.processes == 0) {
    findings.push_back({at_site({}, Code::not_checked, Severity::note, "no OpenCL context was made",
                                "If the program did make one, its ICD loader may not support "
                                "layers. Then set GPULAB_NO_LAYER=1, and run it again."),
                        1});
  }
}

}  // namespace

std::vector<Counted<Finding>> host_findings(const Observed& observed, const HostLines& lines) {
  std::vector<Counted<Finding>> findings;
  for (const auto& [misuse, count] : observed.misuses) {
    findings.push_back({at_site(lines.with_lines(misuse.site),
                                misuse.lacks_wait ? Code::unordered_commands : Code::api_misuse,
                                misuse.is_error ? Severity::error : Severity::warning, misuse.title,
                                misuse.advice),
                        count});
  }
  for (host::Record window : observed.windows) {
    host::for_each_site(window, [&](host::Site& site) { site = lines.with_lines(site); });
    for (Finding& finding : order_findings(window)) {
      findings.push_back({std::move(finding), 0});
    }
  }
  for (const host::Command& read : observed.unawaited_reads) {
    findings.push_back(
        {at_site(lines.with_lines(read.site), Code::unordered_commands, Severity::error,
                 "the program ends without waiting for this read",
                 "It does not block, so its bytes may arrive after the program has already used "
                 "that memory. Make it blocking, wait for its event, or finish its queue."),
         0});
  }
  if (!observed.leaks.empty()) {
    findings.push_back({leak_finding(observed.leaks, lines), 1});
  }
  add_unchecked(observed, lines, findings);
  return findings;
}

}  // namespace gpulab::sanitize
