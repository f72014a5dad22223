#include "cli/case_options.hpp"

#include <stdexcept>

#include "base/text/shell.hpp"
#include "base/text/text.hpp"
#include "cli/course_choice.hpp"

namespace gpulab {

std::vector<Option> CaseOptions::after(std::vector<Option> own) {
  own.push_back({"--case", "CASE", "Run only this case, by the name that a finding gives", &name});
  own.push_back({"--input", "VALUES", "Run only your own inputs: 'in=3,1,4,1,5'", &inputs});
  return own;
}

Checker CaseOptions::checker(const Exercise& exercise, CheckSettings settings) const {
  if (!is_made()) {
    return Checker(std::move(settings));
  }
  Trial trial = chosen_case(*kind_of(exercise), settings.seed, *this);
  if (settings.outputs_only && trial.expectations().empty()) {
    throw std::runtime_error(
        "the exercise cannot compute the right outputs for these inputs, so --outputs-only leaves "
        "nothing to check");
  }
  return {std::move(settings), exercise, std::move(trial)};
}

std::string CaseOptions::repeated(const AnswerOptions& answer, std::uint64_t seed,
                                  const std::string& course_file,
                                  const os::Path& own_folder) const {
  std::string words;
  const auto add = [&](const std::string& option, const std::string& value) {
    words += value.empty() ? "" : " " + option + " " + shell_word(value);
  };
  // With no inputs, the command names the case itself.
  add("--case", inputs.empty() ? "" : name);
  for (const std::string& input : inputs) {
    add("--input", replace_all(input, "\n", ";"));
  }
  add("--file", answer.file);
  words += answer.solution ? " --solution" : "";
  add("--seed", seed == default_seed ? "" : std::to_string(seed));
  add("--course", course_file);
  return words + labs_option_for(own_folder);
}

}  // namespace gpulab
