#include "judge/result.hpp"

#include <array>
#include <cmath>

namespace gpulab {
namespace {

double to_hundredths(double points) { return std::round(points * 100) / 100; }

}  // namespace

std::string_view name_of(Status status) {
  constexpr std::array names{"passed", "partial", "failed", "not_started", "missing", "unchecked"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view name_of(Severity severity) {
  constexpr std::array names{"error", "warning", "note"};
  return names.at(static_cast<std::size_t>(severity));
}

std::string_view name_of(Code code) {
  constexpr std::array<std::string_view, code_count> names{
      "build-error",        "build-warning",  "signature",     "wrong-output",
      "unwritten-output",   "input-modified", "out-of-bounds", "race",
      "divergent-barrier",  "uninitialised",  "not-portable",  "forbidden",
      "over-budget",        "timeout",        "crash",         "api-misuse",
      "unordered-commands", "printed",        "file-ignored",  "device-overruled",
      "not-checked",        "too-slow",       "undefined",     "simulator-overruled"};
  return names.at(static_cast<std::size_t>(code));
}

std::string_view name_of(Opinion opinion) {
  constexpr std::array names{"none", "agreed", "disagreed", "failed", "withheld"};
  return names.at(static_cast<std::size_t>(opinion));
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
    total.complete = total.complete && result.status != Status::unchecked;
  }
  return total;
}

}  // namespace gpulab
