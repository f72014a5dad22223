#include "report/terms.hpp"

#include <fmt/core.h>

#include "base/text/text.hpp"
#include "check/checker.hpp"

namespace gpulab {

namespace {

/// "1 launch in a row". Only host code has limits as low as that.
std::string amount_text(std::uint64_t amount, Metric metric) {
  const std::string text = fmt::format("{} {}", amount, text_of(metric).unit);
  return amount == 1 ? replace_all(replace_all(text, "launches", "launch"), "builds", "build")
                     : text;
}

}  // namespace

std::string terms_of(const Exercise& exercise, const Scheme& scheme) {
  const Result blank = award(exercise, {}, scheme);
  std::string text = blank.is_warm_up ? "**Warm-up:** no points"
                                      : fmt::format("**{} points:** output {}, safety {}",
                                                    format_points(blank.points().possible),
                                                    format_points(blank.output.possible),
                                                    format_points(blank.safety.possible));
  if (exercise.budget) {
    const std::unique_ptr<const Kind> kind = kind_of(exercise);
    std::vector<std::string> limits;
    for (const Limit& limit : exercise.budget->limits) {
      limits.push_back(amount_text(limit.most, limit.metric));
    }
    text += blank.is_warm_up ? "" : ", efficiency " + format_points(blank.efficiency.possible);
    text += fmt::format(". **Budget:** at most {}, with {}", join_in_words(limits),
                        kind->describe_launch(kind->prepare(exercise.budget->shape), 0));
  }
  if (blank.speed.possible > 0) {
    text += fmt::format(". **Speed:** {} of the points, measured on the device {}",
                        format_points(blank.speed.possible), scheme.speed.device);
  }
  if (!scheme.require_parallel && exercise.form.has_kernels) {
    text += ". In this course, the limit of 40% for an answer that is not parallel does not apply";
  }
  if (!exercise.forbidden.empty()) {
    text += fmt::format(". **Not allowed:** `{}`", join(exercise.forbidden, "`, `"));
  }
  return text + ".";
}

}  // namespace gpulab
