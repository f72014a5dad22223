#include "report/explain/page.hpp"

#include "report/explain/sections.hpp"
#include "report/result_html.hpp"

namespace gpulab {

std::string explanation_page(const Explanation& explanation) {
  const Result& result = explanation.result;
  Markup body = html::format(
      "<header>\n<div><p class=\"faint\">gpulab · {}</p><h1>{}</h1><p>{}</p>"
      "<p class=\"faint\"><code>{}</code></p></div>\n{}</header>\n{}",
      result.lab, result.name, explanation.exercise.title, result.path, score_card(result),
      group_marks(result));
  if (!result.findings.empty()) {
    body += html::section("findings", "What the check found", finding_cards(result));
  }
  body += inside_section(explanation);
  body += explanation.exercise.form.has_kernels ? accesses_section(explanation)
                                                : commands_section(explanation);
  body += pictures_section(explanation) + costs_section(explanation) + warps_section(explanation);
  return html::page(explanation.exercise.name + " · gpulab explain", explain_assets(), body);
}

}  // namespace gpulab
