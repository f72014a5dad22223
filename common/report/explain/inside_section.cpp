#include "report/explain/inside_data.hpp"
#include "report/explain/sections.hpp"
#include "report/highlight.hpp"
#include "report/terminal.hpp"
#include "report/trace/origin_tree.hpp"
#include "report/trace/wording.hpp"

namespace gpulab {

Markup inside_section(const Explanation& explanation) {
  constexpr std::size_t most_lines = 2000;
  if (!explanation.followed) {
    return explanation.sample
               ? html::section("inside", "Values and steps",
                               html::notice("The simulator could not follow the case step by step. "
                                            "\"gpulab trace\" says why."))
               : "";
  }
  const FollowedCase& run = *explanation.followed;
  const bool fails = std::ranges::any_of(explanation.result.findings, [&](const Finding& finding) {
    return finding.severity == Severity::error && finding.case_name == run.trial.name();
  });
  Markup body = html::lead("This is the case <code>{}</code>, with {}. {}", run.trial.name(),
                           explanation.kind->describe_case(run.trial),
                           run.trial.expectations().empty() ? outputs_not_compared : "");
  body += html::unless_empty(
      "<p class=\"followed\">{}</p>\n",
      run.cell ? html::format("<b>{}</b> {}", cell_sentence(run), inputs_sentence(run)) : "");
  Markup lines;
  for (const Markup& line : highlighted_lines(explanation.source, most_lines)) {
    lines += html::format("<li>{}</li>", line);
  }
  body += html::format("<template id=\"stepped-source\"><ol>{}</ol></template>\n", lines);
  return html::section("inside", fails ? "Inside the failing case" : "Values and steps",
                       body + html::drawing("inside", inside_json(run)));
}

}  // namespace gpulab
