#include "course/speed.hpp"
#include "base/text/duration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace gpulab {

double SpeedRule::earned_at(double ratio) const {
  return std::clamp(std::log(none / ratio) / std::log(none / full), 0.0, 1.0);
}

Result SpeedRule::weigh(Result result, double worth) const {
  const double rest = 1 - share / 100;
  for (Points* part : {&result.output, &result.safety, &result.efficiency}) {
    *part = {part->earned * rest, part->possible * rest};
  }
  result.speed.possible = worth * share / 100;
  if (result.times.seconds == 0) {
    return result;
  }

  const double ratio = result.times.seconds / result.times.reference_seconds;
  result.speed.earned = result.speed.possible * earned_at(ratio);
  if (ratio > full) {
    result.status = Status::partial;
    result.findings.insert(
        result.findings.begin(),
        {.code = Code::too_slow,
         .title = fmt::format("it takes {:.2f} times as long as the reference solution", ratio),
         .explanation = fmt::format(
             "Its fastest run took {}, against {}. Up to {} times as long earns all the points for "
             "speed, and {} times none. Next: gpulab bench {}",
             time_text(result.times.seconds), time_text(result.times.reference_seconds), full, none,
             result.name)});
  }
  return result;
}

}  // namespace gpulab
