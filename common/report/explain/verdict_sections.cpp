#include <fmt/core.h>

#include "base/markup/html.hpp"
#include "report/explain/sections.hpp"
#include "report/result_html.hpp"

namespace gpulab {

std::string page_header(const Explanation& explanation) {
  const Result& result = explanation.result;
  return fmt::format(
      "<header>\n<div><p class=\"faint\">gpulab · {}</p><h1>{}</h1><p>{}</p>"
      "<p class=\"faint\"><code>{}</code></p></div>\n{}</header>\n{}",
      html::escape(result.lab), html::escape(result.name), html::escape(explanation.exercise.title),
      html::escape(result.path), score_card(result), group_marks(result));
}

std::string findings_section(const Explanation& explanation) {
  const std::string cards = finding_cards(explanation.result);
  return cards.empty() ? "" : html::section("findings", "What the check found", cards);
}

}  // namespace gpulab
