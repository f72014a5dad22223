#include "launch/planned_cases.hpp"

#include <stdexcept>

#include "judge/findings.hpp"
#include "judge/judge.hpp"
#include "judge/naming.hpp"

namespace gpulab::launch {

Planning plan_trials(const LaunchCode& code, const Exercise& exercise,
                     const std::vector<Trial*>& trials) {
  std::vector<Call> calls;
  calls.reserve(trials.size());
  for (const Trial* trial : trials) {
    calls.push_back(call_of(trial->plan(), trial->shape().target));
  }
  Planning planning = code.plan(calls);
  if (planning.failed_call) {
    planning.findings.back().seen_with = describe_case(exercise, *trials.at(*planning.failed_call));
  }
  for (std::size_t index = 0; index < planning.schedules.size(); ++index) {
    trials[index]->follow(plan_with(trials[index]->plan(), planning.schedules[index]));
  }
  return planning;
}

Result check_answer(const Exercise& exercise, const Source& source, CaseSet cases,
                    bool outputs_only, const std::function<Result(const CaseSet&)>& check_kernels) {
  std::vector<Trial*> trials;
  trials.reserve(cases.cases.size());
  for (PreparedCase& prepared : cases.cases) {
    trials.push_back(&prepared.trial);
  }
  Result result = blank_result(exercise, outputs_only);
  Planning planning;
  try {
    planning = plan_trials(LaunchCode(exercise, source), exercise, trials);
    result.status = Status::failed;
  } catch (const std::runtime_error& error) {
    planning.findings = {breakdown_note("the launch code could not be run", error.what())};
  }
  if (!planning.schedules.empty()) {
    result = check_kernels(cases);
  }
  result.findings.insert(result.findings.end(), planning.findings.begin(), planning.findings.end());
  finish(result, source);
  return result;
}

}  // namespace gpulab::launch
