#include "check/drawing.hpp"

#include <stdexcept>

#include "check/shading.hpp"

namespace gpulab {
namespace {

Trial picture_trial(const Exercise& exercise, const Image& input) {
  Trial trial(exercise.picture.value(), Random(default_seed));
  trial.use_picture(input);
  return kind_of(exercise)->prepare(std::move(trial));
}

}  // namespace

bool reads_an_image(const Exercise& exercise) {
  constexpr int side = tile_side;
  return picture_trial(exercise, {side, side, 4, std::vector<uchar>(std::size_t{4} * side * side)})
      .has_read_picture();
}

Drawing draw(const Exercise& exercise, const Source& source, const Image& input,
             const CheckSettings& settings) {
  const Trial trial = picture_trial(exercise, input);
  const Job job = kind_of(exercise)->job(settled_program(source.program, settings.limits.simulator),
                                         {{.lent = &trial.plan()}}, settings.device);
  // The limit is meant for a check, whose cases are far smaller.
  os::ProcessLimits limits = settings.limits.device;
  limits.cpu_seconds *= 4;
  const Observation observation = run_on_device(job, limits);

  if (observation.ending == Observation::Ending::broke_down) {
    throw std::runtime_error("the device failed: " + observation.reason);
  }
  if (observation.ending != Observation::Ending::completed) {
    return {std::nullopt, "the kernel was stopped: " + observation.reason};
  }
  if (observation.outcomes.empty()) {
    return {std::nullopt, "the device's compiler refuses the kernel"};
  }
  const Outcome& outcome = observation.outcomes.at(0);
  if (!outcome.faults.empty()) {
    return {std::nullopt, "the kernel wrote out of bounds at this picture's size"};
  }
  return {picture_of(trial, outcome), {}, outcome.nanoseconds};
}

}  // namespace gpulab
