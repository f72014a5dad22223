#include "check/checker.hpp"

#include <fmt/core.h>

#include "check/cases/own_case.hpp"
#include "check/trace/inquiry.hpp"
#include "judge/findings.hpp"

namespace gpulab {
namespace {

void point_to_trace(Verdict& verdict, const Exercise& exercise, const std::string& options) {
  for (Finding& finding : verdict.findings) {
    if ((finding.code == Code::wrong_output || finding.code == Code::unwritten_output) &&
        !finding.case_name.empty()) {
      // The options make up a student's own case.
      finding.trace_command = fmt::format(
          "gpulab trace {}{}{}", exercise.name,
          finding.case_name == own_case_name ? "" : " --case " + finding.case_name, options);
    }
  }
}

void restrict_to(const Trial& only_case, Verdict& verdict) {
  verdict.only_case = only_case.name();
  verdict.outputs_compared = !only_case.expectations().empty();
  // Whether work is shared out shows only in all cases together.
  std::erase_if(verdict.findings, [](const Finding& finding) {
    return finding.code == Code::over_budget && finding.severity == Severity::warning;
  });
}

/// Without the simulator's word, a kernel that is known to be faulty may reach only a CPU.
bool runs_stub(const Exercise& exercise, const CheckSettings& settings) {
  return exercise.is_repair() && settings.runs_faulty_stubs &&
         (!settings.outputs_only || settings.device.type == DeviceInfo::Type::cpu);
}

/// A page can do without this part, and then says so.
std::optional<FollowedCase> follow_for_page(const Kind& kind, const Explanation& explanation,
                                            const CheckSettings& settings) {
  const Trial trial = explanation.chosen
                          ? *explanation.chosen
                          : chosen_case(kind, settings.seed, {telling_case(explanation.result)});
  try {
    return follow_groups({kind, explanation.source, settings, trial}, explanation.result);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

/// Students read this, so it does not quote the definition as the compiler does.
Result without_definition(const Exercise& exercise, const Source& source, bool outputs_only) {
  Verdict verdict = unmarked(exercise, Verdict::State::unchecked, outputs_only);
  verdict.path = source.path;
  verdict.findings.push_back(
      {.code = Code::not_checked,
       .severity = Severity::note,
       .title = "the exercise's definition could not be loaded, which is no fault of the answer"});
  return award(exercise, std::move(verdict));
}

}  // namespace

Checker::Checker(CheckSettings settings, const Exercise& exercise, Trial only_case)
    : Checker(std::move(settings), exercise, std::async(std::launch::deferred, set_of, only_case)) {
  settings_.require_parallel = false;
  only_case_ = std::move(only_case);
}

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
  if (!exercise.fault.empty()) {
    return without_definition(exercise, source, settings_.outputs_only);
  }
  const std::unique_ptr<const Kind> kind = kind_of(exercise);
  const std::optional<Verdict> by_text = judge_text(exercise, source);
  const bool is_stub = by_text && by_text->state == Verdict::State::not_started;
  const auto concluded = [&](Verdict verdict) {
    if (is_stub) {
      verdict.state = Verdict::State::not_started;
      verdict.shares = {};
    }
    verdict.outputs_only = settings_.outputs_only && kind->form().has_kernels;
    if (only_case_) {
      restrict_to(*only_case_, verdict);
    }
    if (kind->form().has_kernels && !verdict.outputs_only) {
      point_to_trace(verdict, exercise, settings_.repeated_options);
    }
    finish(verdict, source);
    return award(exercise, std::move(verdict));
  };
  if (by_text && !(is_stub && runs_stub(exercise, settings_))) {
    return concluded(*by_text);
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
                          kind->signatures(),
                          only_case_};
  if ((explanation.result.state == Verdict::State::marked || !explanation.result.groups.empty()) &&
      !explanation.result.has_error({Code::build_error, Code::signature})) {
    kind->gather(explanation, settings_);
    if (explanation.sample) {
      explanation.followed = follow_for_page(*kind, explanation, settings_);
    }
  }
  return explanation;
}

}  // namespace gpulab
