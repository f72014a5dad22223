#include "course/scheme.hpp"

#include <stdexcept>

namespace gpulab {

Selection Scheme::select(const Course& course, const std::vector<std::string>& selectors) const {
  return course.select(selectors.empty() ? exercises : selectors);
}

CheckSettings Scheme::adjust(CheckSettings settings) const {
  if (seed && settings.seed != default_seed && settings.seed != *seed) {
    throw std::runtime_error("--seed and the course file each give a seed: leave one out");
  }
  settings.seed = seed.value_or(settings.seed);
  settings.limits = limits;
  return settings;
}

Result Scheme::weigh(const Exercise& exercise, Result result) const {
  const auto named = points.find(exercise.name);
  const double worth = named == points.end() ? exercise.points : named->second;
  if (!speed.covers(exercise) && worth == exercise.points && weights == Weights{}) {
    return result;
  }
  const bool has_efficiency = blank_result(exercise, false).efficiency.possible > 0;
  const double unit =
      worth / (weights.output + weights.safety + (has_efficiency ? weights.efficiency : 0));
  const auto rescale = [&](Points& part, double weight) {
    if (part.possible > 0) {
      part = {unit * weight * (part.earned / part.possible), unit * weight};
    }
  };
  rescale(result.output, weights.output);
  rescale(result.safety, weights.safety);
  rescale(result.efficiency, weights.efficiency);
  return speed.covers(exercise) ? speed.weigh(std::move(result), worth) : result;
}

}  // namespace gpulab
