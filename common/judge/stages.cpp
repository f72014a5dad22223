#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "judge/judge.hpp"

namespace gpulab {

Verdict judge_by_kernel(Verdict whole, const std::vector<std::pair<std::string, Verdict>>& stages) {
  if (stages.empty()) {
    return whole;
  }
  Verdict parts = whole;
  std::erase_if(parts.findings,
                [](const Finding& finding) { return finding.severity == Severity::error; });
  parts.shares = {};
  std::vector<std::string> right;
  for (const auto& [kernel, stage] : stages) {
    if (stage.state != Verdict::State::marked || stage.groups.size() != whole.groups.size()) {
      return whole;
    }
    parts.shares.output += stage.shares.output / static_cast<double>(stages.size());
    parts.serial = parts.serial || stage.serial;
    if (stage.shares.output == 1) {
      right.push_back(kernel);
    }
    for (Finding finding : stage.findings) {
      if (finding.severity == Severity::error &&
          std::ranges::none_of(parts.findings, [&](const Finding& known) {
            return known.title == finding.title && known.line == finding.line;
          })) {
        finding.seen_with +=
            finding.seen_with.empty() ? "" : "; " + kernel + " ran alone, on right inputs";
        parts.findings.push_back(std::move(finding));
      }
    }
  }
  // Kernels may also agree on a way of their own, which only the whole shows.
  if (right.size() == stages.size() || parts.shares.output + 1e-9 < whole.shares.output) {
    return whole;
  }
  const auto first = std::ranges::find(parts.findings, Severity::error, &Finding::severity);
  if (!right.empty() && first != parts.findings.end()) {
    first->explanation += fmt::format(
        " Each kernel earns its own share, and the outputs of {} are right.", join_in_words(right));
  }
  return parts;
}

}  // namespace gpulab
