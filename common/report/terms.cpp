#include "report/terms.hpp"

#include <fmt/core.h>

#include "check/case_set.hpp"
#include "judge/judge.hpp"
#include "judge/naming.hpp"
#include "text/text.hpp"

namespace gpulab {

std::string terms_of(const Exercise& exercise) {
  const Result blank = blank_result(exercise, false);
  std::string text =
      fmt::format("**{} points:** output {}, safety {}", format_points(exercise.points),
                  format_points(blank.output.possible), format_points(blank.safety.possible));
  if (exercise.budget) {
    std::vector<std::string> limits;
    for (const Limit& limit : exercise.budget->limits) {
      limits.push_back(fmt::format("{} {}", limit.most, text_of(limit.metric).unit));
    }
    text += fmt::format(", efficiency {}. **Budget:** at most {}, with {}",
                        format_points(blank.efficiency.possible), join_in_words(limits),
                        describe_launch(exercise, budget_trial(exercise)));
  }
  if (!exercise.forbidden.empty()) {
    text += fmt::format(". **Not allowed:** `{}`", join(exercise.forbidden, "`, `"));
  }
  return text + ".";
}

}  // namespace gpulab
