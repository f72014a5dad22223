#include "report/estimate_text.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace gpulab {
namespace {

std::string two_digits(double seconds) {
  const double unit = std::pow(10, std::floor(std::log10(seconds)) - 1);
  const double rounded = std::round(seconds / unit) * unit;
  return rounded >= 0.995     ? fmt::format("{:g} s", rounded)
         : rounded >= 9.95e-5 ? fmt::format("{:g} ms", rounded * 1e3)
                              : fmt::format("{:g} µs", rounded * 1e6);
}

/// Empty where the bound's name says as much.
std::string_view culprit_of(Effort effort) {
  using enum Effort;
  switch (effort) {
    case division:
      return "integer division or %";
    case float_division:
      return "division or square roots";
    case transcendental:
      return "functions such as exp";
    case special:
      return "slower instructions, such as conversions and popcount";
    case barrier:
      return "barriers";
    case local_atomic:
      return "atomics";
    case cache_pass:
      return "passes through the cache";
    case read_sector:
    case memory_read:
      return "reads";
    case written_line:
    case memory_write:
      return "writes";
    case scattered_piece:
      return "scattered accesses";
    case queued_atomic:
      return "waiting for the same few cells";
    default:
      return "";
  }
}

std::string remark_on(const TimeEstimate& estimate) {
  if (estimate.bound == Bound::arithmetic && estimate.idle_share >= 0.25) {
    return fmt::format(" In the warps that run, {:.0f}% of the work-items are idle.",
                       100 * estimate.idle_share);
  }
  if (estimate.bound != Bound::latency) {
    return {};
  }
  return estimate.occupancy <= 0.5
             ? " This launch has too few work-items to keep the GPU busy while they wait."
             : " The work-items spend most of their time waiting for memory or at barriers.";
}

}  // namespace

std::string rough_time_text(double seconds) { return "about " + two_digits(seconds); }

std::string bound_text(const TimeEstimate& estimate, std::string line_name) {
  constexpr std::array names{"memory",  "arithmetic", "local memory",
                             "atomics", "latency",    "the time to start its groups"};
  std::string detail(estimate.effort ? culprit_of(*estimate.effort) : "");
  if (estimate.line != 0) {
    detail += (detail.empty() ? "" : " on ") +
              (line_name.empty() ? fmt::format("line {}", estimate.line) : std::move(line_name));
  }
  return fmt::format("bound by {}{}", names.at(static_cast<std::size_t>(estimate.bound)),
                     detail.empty() ? "" : " (mostly " + detail + ")");
}

std::string forecast_text(const Forecast& forecast, const std::string& lead) {
  return fmt::format("{}: {} on the {} with {}, {}.{}{}", lead,
                     rough_time_text(forecast.answer.seconds), forecast.gpu, forecast.size,
                     bound_text(forecast.answer), remark_on(forecast.answer),
                     forecast.solution_seconds.value_or(0) > 0
                         ? fmt::format(" The solution takes {}.",
                                       rough_time_text(forecast.solution_seconds.value_or(0)))
                         : "");
}

nlohmann::ordered_json estimate_json(const TimeEstimate& estimate, const std::string& gpu) {
  using Object = nlohmann::ordered_json;
  return {{"gpu", gpu},
          {"seconds", estimate.seconds},
          {"bound", key_of(estimate.bound)},
          {"line", estimate.line == 0 ? Object() : Object(estimate.line)},
          {"occupancy", estimate.occupancy},
          {"idle_share", estimate.idle_share}};
}

}  // namespace gpulab
