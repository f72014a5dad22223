#include "judge/points.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text/text.hpp"

namespace gpulab {
namespace {

Status status_of(const Verdict& verdict) {
  constexpr std::array unmarked{Status::failed, Status::not_started, Status::missing,
                                Status::unchecked};
  const auto [output, safety, efficiency] = verdict.shares;
  if (verdict.state != Verdict::State::marked || output == 0) {
    return unmarked.at(static_cast<std::size_t>(verdict.state));
  }
  const bool whole = output == 1 && (verdict.outputs_only || (safety == 1 && efficiency == 1));
  return whole && !has_error(verdict.findings) ? Status::passed : Status::partial;
}

/// The course's weights do not apply to a repair: they would give points for the stub.
Weights weights_for(const Exercise& exercise, const Scheme& scheme) {
  constexpr Weights for_safety{.output = 0, .safety = 80, .efficiency = 20};
  constexpr Weights for_efficiency{.output = 0, .safety = 0, .efficiency = 100};
  if (exercise.planted == Planted::slow) {
    return for_efficiency;
  }
  Weights weights = exercise.is_repair() ? for_safety : scheme.weights;
  weights.efficiency = exercise.budget ? weights.efficiency : 0;
  return weights;
}

/// Between the rule's two ratios, each halving of the time earns the same.
void award_speed(Result& result, const SpeedRule& rule) {
  const auto [seconds, reference] = result.times;
  const double ratio = seconds / reference;
  result.speed.earned =
      result.speed.possible *
      std::clamp(std::log(rule.none / ratio) / std::log(rule.none / rule.full), 0.0, 1.0);
  if (ratio > rule.full) {
    result.findings.insert(
        result.findings.begin(),
        {.code = Code::too_slow,
         .title = fmt::format("it takes {:.2f} times as long as the reference solution", ratio),
         .explanation = fmt::format(
             "Its fastest run took {}, and the reference took {}. Up to {} times as long earns all "
             "the points for speed, and {} times as long earns none. Next: gpulab bench {}",
             time_text(seconds), time_text(reference), rule.full, rule.none, result.name)});
  }
}

}  // namespace

Result award(const Exercise& exercise, Verdict verdict, const Scheme& scheme,
             const std::string& why_untimed) {
  const double worth = scheme.points_of(exercise);
  const double for_speed = scheme.speed.covers(exercise) ? worth * scheme.speed.share / 100 : 0;
  const Weights weights = weights_for(exercise, scheme);
  const double unit = (worth - for_speed) / (weights.output + weights.safety + weights.efficiency);
  const auto part = [&](double weight, double share) {
    return Points{unit * weight * share, unit * weight};
  };

  Result result{std::move(verdict), exercise.name, exercise.lab};
  result.is_warm_up = scheme.leaves_out(exercise);
  result.output = part(weights.output, result.shares.output);
  if (!result.outputs_only) {
    result.safety = part(weights.safety, result.shares.safety);
    result.efficiency = part(weights.efficiency, result.shares.efficiency);
  }
  if (result.serial) {
    result.output.earned =
        std::min(result.output.possible, serial_share * worth) * result.shares.output;
    result.safety.earned = result.efficiency.earned = 0;
  }
  if (scheme.speed.covers(exercise) && why_untimed.empty()) {
    result.speed.possible = for_speed;
    if (result.times.seconds > 0 && !result.serial) {
      award_speed(result, scheme.speed);
    }
  } else if (scheme.speed.covers(exercise) && result.state != Verdict::State::not_started &&
             result.state != Verdict::State::missing) {
    result.findings.push_back(
        {.code = Code::not_checked,
         .severity = Severity::note,
         .title = "time was not marked",
         .explanation = fmt::format("The points for speed are left out, because {}. \"gpulab bench "
                                    "{}\" can time an answer on any device.",
                                    why_untimed, exercise.name)});
  }
  result.status = status_of(result);
  if (const bool is_repaired =
          !result.serial && (result.shares.efficiency > 0 ||
                             (exercise.planted == Planted::unsafe && result.shares.safety > 0));
      exercise.is_repair() && !is_repaired && result.status == Status::partial) {
    result.status = Status::failed;
  }
  return result;
}

}  // namespace gpulab
