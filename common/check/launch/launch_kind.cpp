#include "check/launch/launch_kind.hpp"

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
    trials[index]->follow(
        [&](Plan plan) { return plan_with(std::move(plan), planning.schedules[index]); });
  }
  return planning;
}

PlannedAnswer::PlannedAnswer(const Exercise& exercise, const Source& source,
                             std::future<CaseSet> cases)
    : exercise_(exercise), source_(source) {
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const std::runtime_error& error) {
      planning_.findings = {breakdown_note("the launch code could not be run", error.what())};
      broke_down_ = true;
    }
  };
  std::optional<LaunchCode> code;
  attempt([&] { code.emplace(exercise, source); });
  // Outside an attempt, since a faulty definition must stop the command.
  cases_ = cases.get();
  std::vector<Trial*> trials;
  trials.reserve(cases_.cases.size());
  for (PreparedCase& prepared : cases_.cases) {
    trials.push_back(&prepared.trial);
  }
  attempt([&] {
    if (code) {
      planning_ = plan_trials(*code, exercise, trials);
    }
  });
}

Result PlannedAnswer::failure(bool outputs_only) const {
  Result result = blank_result(exercise_, outputs_only);
  result.status = broke_down_ ? Status::unchecked : Status::failed;
  return complete(std::move(result));
}

Result PlannedAnswer::complete(Result result) const {
  result.findings.insert(result.findings.end(), planning_.findings.begin(),
                         planning_.findings.end());
  finish(result, source_);
  return result;
}

}  // namespace gpulab::launch
