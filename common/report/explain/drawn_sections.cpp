#include <algorithm>

#include "report/explain/drawing_data.hpp"
#include "report/explain/sections.hpp"

namespace gpulab {
namespace {

Markup why_nothing_is_drawn(const Explanation& explanation) {
  const Result& result = explanation.result;
  if (result.status == Status::not_started) {
    return html::format(
        "This is still the stub, so there is nothing to draw. Fill in {}, then run "
        "\"gpulab explain {}\" again.",
        result.path, result.name);
  }
  if (std::ranges::any_of(result.findings, [](const Finding& finding) {
        return finding.code == Code::build_error;
      })) {
    return "The kernel does not build, so there is nothing to draw. Fix the first error above.";
  }
  if (!explanation.has_simulator) {
    return "Accesses and costs come from the simulator, which --outputs-only leaves out.";
  }
  return "The kernel could not be run, so there is nothing to draw. The findings above say why.";
}

Markup traced_case(const Explanation& explanation, const CaseRun& run) {
  Markup text;
  if (const Fault* loop = run.endless_loop()) {
    text = html::notice(html::format(
        "The loop on line {} {}, so the simulator stopped the kernel. Only the start of "
        "the run is drawn.",
        loop->actor.line,
        loop->detail == Fault::Detail::too_long ? "runs too long" : "does not end"));
  }
  return text + html::drawing("accesses", trace_json(explanation, run));
}

}  // namespace

Markup accesses_section(const Explanation& explanation) {
  constexpr const char* heading = "Who reads and writes what";
  if (!explanation.sample) {
    return html::section("accesses", heading, html::notice(why_nothing_is_drawn(explanation)));
  }
  const Markup lead = html::lead(
      "Your kernel on {}, from top to bottom. Barriers divide the run of a group into intervals. "
      "Within an interval, its work-items may run in any order. Groups may always run in any "
      "order. Private variables are not drawn.",
      explanation.chosen ? "the case " + explanation.chosen->name() : "a small sample");
  Markup sections =
      html::section("accesses", heading, lead + traced_case(explanation, *explanation.sample));
  if (explanation.faulty) {
    const Markup why =
        html::lead("This is <code>{}</code>, the smallest case of the check that shows the fault.",
                   explanation.faulty->trial.name());
    sections += html::section("fault", "The same for the failing case",
                              why + traced_case(explanation, *explanation.faulty));
  }
  return sections;
}

Markup pictures_section(const Explanation& explanation) {
  if (!explanation.pictured) {
    return "";
  }
  const CaseRun& run = *explanation.pictured;
  const char* which = explanation.chosen ? "The chosen case, with"
                      : explanation.pictures_sample
                          ? "The sample, with"
                          : "The sample is right, so here is a case that is wrong:";
  return html::section("pictures", "Expected and actual",
                       html::lead("{} {}.", which, explanation.kind->describe_case(run.trial)) +
                           html::drawing("pictures", picture_json(explanation, run)));
}

}  // namespace gpulab
