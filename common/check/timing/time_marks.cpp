#include "check/timing/time_marks.hpp"

#include <fmt/core.h>

#include "base/text/text.hpp"

namespace gpulab::bench {

std::string lack_of_reference(const Course& course, const Exercise& exercise) {
  const os::Path solution = course.solution_path(exercise);
  return std::filesystem::exists(solution)
             ? ""
             : fmt::format("it is measured against {}, which is not in this copy of the kit",
                           os::display_path(solution));
}

std::string obstacle_to_marking(const Course& course, const Scheme& scheme,
                                const Exercise& exercise, const CheckSettings& settings) {
  if (!settings.has_device()) {
    return "it needs a device, and this check has none";
  }
  if (!contains(lower_case(settings.device.name), lower_case(scheme.speed.device))) {
    return fmt::format("the course file marks it on \"{}\", and this device is \"{}\"",
                       scheme.speed.device, settings.device.name);
  }
  return settings.outputs_only
             ? "only safe answers are timed, and only the simulator can check safety"
             : lack_of_reference(course, exercise);
}

Verdict with_times(Verdict checked, const Timing& answer, const Timing& reference) {
  const Timing verdict =
      reference.failure
          ? breakdown(fmt::format("the reference solution has no time: {}\n{}",
                                  reference.failure->title, join(reference.failure->table, "\n")))
          : blame_doubted_device(checked, answer);
  if (verdict.failure) {
    checked.state = verdict.broke_down() ? Verdict::State::unchecked : checked.state;
    checked.findings.insert(checked.findings.begin(), *verdict.failure);
  } else {
    // A busy machine only ever adds time.
    checked.times = {answer.fastest(), reference.fastest()};
  }
  return checked;
}

Verdict TimeMarker::time(const Exercise& exercise, const Source& source, Verdict checked) {
  if (!may_be_timed(checked)) {
    return checked;
  }
  try {
    if (!task_ || task_->exercise().name != exercise.name) {
      task_.emplace(exercise, size_for(exercise, settings_.device, 0), settings_.seed);
    }
    const Track track = track_for(settings_);
    const Timing reference = task_->time(course_.load(course_.solution_path(exercise)), track);
    return with_times(checked, reference.failure ? Timing{} : task_->time(source, track),
                      reference);
  } catch (const std::exception& error) {
    return with_times(std::move(checked), breakdown(error.what()), {});
  }
}

}  // namespace gpulab::bench
