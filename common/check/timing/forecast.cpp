#include "check/timing/forecast.hpp"

#include <fmt/core.h>

#include "check/timing/task.hpp"
#include "estimate/growth.hpp"
#include "judge/findings.hpp"

namespace gpulab::bench {
namespace {

uint realistic_size(const Exercise& exercise, uint wish) {
  return wish != 0 || !exercise.benchmark ? wish : exercise.benchmark->large_size;
}

/// Two sizes that take the simulator a tenth of a second, or the size itself if it is that small.
std::vector<uint> modelled_sizes(const Exercise& exercise, uint size) {
  constexpr double enough_bytes = 256 << 10U;
  constexpr double enough_operations = 1U << 22U;
  for (uint modelled = 32; modelled < size; modelled *= 2) {
    const Workload workload = rough_workload(exercise, modelled);
    if (workload.bytes >= enough_bytes || workload.operations >= enough_operations) {
      return {modelled / 2, modelled};
    }
  }
  return {size};
}

/// A small case gets a cache that holds the same share of its data.
std::size_t cache_for(const Exercise& exercise, uint modelled, uint size, const Gpu& gpu) {
  constexpr double least_bytes = 16 << 10U;
  const double share = modelled == size ? 1
                                        : rough_workload(exercise, modelled).bytes /
                                              rough_workload(exercise, size).bytes;
  return static_cast<std::size_t>(std::max(least_bytes, share * gpu.cache_bytes));
}

double groups_of(const Plan& plan, const std::string& kernel) {
  std::size_t groups = 0;
  for (const Step& step : plan.steps) {
    groups += step.kernel == kernel ? volume(step.range.global) / volume(step.range.local) : 0;
  }
  return static_cast<double>(groups);
}

/// Empty if the answer refuses one.
std::vector<Plan> plans_for(const Planner& planner, const std::vector<const Trial*>& trials,
                            uint compute_units) {
  const Planning planning = planner(trials, Target{true, compute_units});
  std::vector<Plan> plans;
  if (has_error(planning.findings)) {
    return plans;
  }
  for (const Trial* trial : trials) {
    plans.push_back(planning.rewrites.empty() ? trial->plan()
                                              : planning.rewrites.at(plans.size())(trial->plan()));
  }
  return plans;
}

std::string size_text(const Exercise& exercise, uint size) {
  const Case shape = shape_at(exercise, size);
  return shape.height == 1 && shape.depth == 1
             ? fmt::format("a size of {}", shape.n)
             : fmt::format("a size of {} by {}{}", shape.n, shape.height,
                           shape.depth == 1 ? "" : fmt::format(" by {}", shape.depth));
}

}  // namespace

bool may_be_estimated(const Verdict& checked) {
  return may_be_timed(checked) && !checked.serial && !checked.outputs_only &&
         checked.only_case.empty();
}

std::vector<Activity> Forecaster::activities(const Exercise& exercise, const Source& source,
                                             uint size) const {
  size = realistic_size(exercise, size);
  const std::unique_ptr<const Kind> kind = kind_of(exercise);
  const std::vector<uint> sizes = modelled_sizes(exercise, size);
  const Trial larger = kind->prepare(shape_at(exercise, sizes.back()));
  const bool is_scaled = sizes.size() > 1;
  const Trial smaller =
      is_scaled ? kind->prepare(shape_at(exercise, sizes.front())) : Trial{{}, Random(0)};
  const auto units = static_cast<uint>(gpu_.compute_units);
  const Planner planner = kind->planner(source);
  const std::vector<Plan> plans =
      is_scaled ? plans_for(planner, {&smaller, &larger}, 1) : plans_for(planner, {&larger}, units);
  if (plans.empty()) {
    return {};
  }

  std::vector<Run> runs;
  runs.reserve(plans.size());
  for (const Plan& plan : plans) {
    runs.push_back(
        {.lent = &plan, .cache_bytes = cache_for(exercise, sizes.at(runs.size()), size, gpu_)});
  }
  const Observation seen = run_on_simulator(kind->job(source.program, std::move(runs)), simulator_);
  if (seen.outcomes.size() != plans.size() ||
      std::ranges::any_of(seen.outcomes,
                          [](const auto& run) { return shows_undefined_behaviour(run.second); })) {
    return {};
  }
  std::vector<Activity> kernels = by_kernel(seen.outcomes.rbegin()->second.activities);
  if (!is_scaled) {
    return kernels;
  }

  const std::vector<Activity> before = by_kernel(seen.outcomes.begin()->second.activities);
  const std::vector<Plan> for_all_units = plans_for(planner, {&larger}, units);
  for (Activity& kernel : kernels) {
    const bool fills_units =
        !for_all_units.empty() && groups_of(for_all_units[0], kernel.kernel) > kernel.groups;
    const auto earlier = std::ranges::find(before, kernel.kernel, &Activity::kernel);
    const Growth growth{static_cast<double>(size) / sizes.back(),
                        fills_units ? gpu_.compute_units : 1,
                        fills_units && bytes_of(for_all_units[0]) > bytes_of(plans.back())};
    kernel = growth.apply(earlier == before.end() ? kernel : *earlier, kernel);
  }
  return kernels;
}

std::optional<Forecast> Forecaster::forecast(const Exercise& exercise, const Source& source,
                                             uint size) const {
  const std::vector<Activity> kernels = activities(exercise, source, size);
  if (kernels.empty()) {
    return std::nullopt;
  }
  return Forecast{estimate_time(kernels, gpu_), gpu_.name,
                  size_text(exercise, realistic_size(exercise, size))};
}

std::optional<double> Forecaster::solution_seconds(const Exercise& exercise) const {
  const auto listed = gpu_.solutions.find(exercise.name);
  if (listed != gpu_.solutions.end() && exercise.own_folder.empty()) {
    return listed->second;
  }
  const os::Path path = course_.solution_path(exercise);
  const std::optional<Forecast> solution =
      std::filesystem::exists(path) ? forecast(exercise, course_.load(path)) : std::nullopt;
  return solution ? std::optional(solution->answer.seconds) : std::nullopt;
}

std::optional<Forecast> Forecaster::compare(const Exercise& exercise, const Source& source) const {
  std::optional<Forecast> own = forecast(exercise, source);
  if (own) {
    own->solution_seconds = solution_seconds(exercise);
  }
  return own;
}

}  // namespace gpulab::bench
