#include "report/explain/page.hpp"

#include "report/estimate_text.hpp"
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
  if (explanation.forecast) {
    body += html::section(
        "estimate", "How long it would take on a GPU",
        html::format(
            "<p>{}</p>\n<p class=\"faint\">This is worked out from the simulator's counts. "
            "It is not a measured time, and no points depend on it.</p>\n",
            forecast_text(*explanation.forecast)));
  }
  body += inside_section(explanation);
  body += explanation.exercise.form.has_kernels ? accesses_section(explanation)
                                                : commands_section(explanation);
  body += pictures_section(explanation) + costs_section(explanation) + warps_section(explanation);
  return html::page(explanation.exercise.name + " · gpulab explain", explain_assets(), body);
}

}  // namespace gpulab
