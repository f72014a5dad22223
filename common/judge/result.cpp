#include "judge/result.hpp"

#include <algorithm>
#include <array>

#include "base/text/text.hpp"

namespace gpulab {

std::string_view name_of(Status status) {
  constexpr std::array names{"passed", "partial", "failed", "not_started", "missing", "unchecked"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view name_of(Severity severity) {
  constexpr std::array names{"error", "warning", "note"};
  return names.at(static_cast<std::size_t>(severity));
}

std::string_view name_of(Opinion opinion) {
  constexpr std::array names{"none", "agreed", "disagreed", "failed", "withheld"};
  return names.at(static_cast<std::size_t>(opinion));
}

Finding at_line(Code code, int line, std::string title, std::string explanation) {
  return {.code = code,
          .line = line,
          .title = std::move(title),
          .excerpts = {{line, ""}},
          .explanation = std::move(explanation)};
}

bool has_error(const std::vector<Finding>& findings) {
  return std::ranges::any_of(
      findings, [](const Finding& finding) { return finding.severity == Severity::error; });
}

void append(std::vector<Finding>& findings, const std::vector<Finding>& more) {
  findings.insert(findings.end(), more.begin(), more.end());
}

bool Verdict::has_error(std::initializer_list<Code> codes) const {
  return std::ranges::any_of(findings, [&](const Finding& finding) {
    return finding.severity == Severity::error && std::ranges::count(codes, finding.code) > 0;
  });
}

Points Result::points() const {
  return {to_hundredths(output.earned + safety.earned + efficiency.earned + speed.earned),
          to_hundredths(output.possible + safety.possible + efficiency.possible + speed.possible)};
}

Total total_of(const std::vector<Result>& results) {
  Total total;
  for (const Result& result : results) {
    total.points = {to_hundredths(total.points.earned + result.points().earned),
                    to_hundredths(total.points.possible + result.points().possible)};
    total.complete = total.complete && result.has_mark();
  }
  return total;
}

}  // namespace gpulab
