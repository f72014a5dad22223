#include "check/checker.hpp"

#include "judge/findings.hpp"

namespace gpulab {

Checker::SharedCases Checker::cases_for(const Exercise& exercise) {
  constexpr std::size_t most_kept = 2;
  const std::lock_guard lock(mutex_);
  for (const auto& [name, cases] : recent_cases_) {
    if (name == exercise.name) {
      return cases;
    }
  }
  if (recent_cases_.size() == most_kept) {
    recent_cases_.pop_front();
  }
  return recent_cases_
      .emplace_back(exercise.name, std::async(std::launch::deferred,
                                              [exercise, this] {
                                                return kind_of(exercise)->cases(settings_.seed);
                                              }))
      .second;
}

Result Checker::check(const Exercise& exercise, const Source& source, Pace pace,
                      const Preview& preview) {
  const std::unique_ptr<const Kind> kind = kind_of(exercise);
  const auto concluded = [&](Verdict verdict) {
    verdict.outputs_only = settings_.outputs_only && kind->form().has_kernels;
    finish(verdict, source);
    return award(exercise, std::move(verdict));
  };
  if (std::optional<Verdict> verdict = judge_text(exercise, source)) {
    return concluded(std::move(*verdict));
  }
  CheckRequest request{source, cases_for(exercise), settings_, pace};
  if (preview) {
    request.preview = [&](Verdict verdict) { preview(concluded(std::move(verdict))); };
  }
  return concluded(kind->check(request));
}

Explanation Checker::explain(const Exercise& exercise, const Source& source) {
  const std::shared_ptr<const Kind> kind = kind_of(exercise);
  Explanation explanation{kind,
                          exercise,
                          source,
                          check(exercise, source, Pace::eager),
                          !settings_.outputs_only,
                          kind->signatures()};
  if (explanation.result.state == Verdict::State::marked &&
      !explanation.result.has_error({Code::build_error, Code::signature})) {
    kind->gather(explanation, settings_);
  }
  return explanation;
}

}  // namespace gpulab
