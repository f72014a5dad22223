#include <fmt/core.h>

#include "explain/html.hpp"
#include "explain/sections.hpp"
#include "report/terminal.hpp"
#include "text/text.hpp"

namespace gpulab {
namespace {

std::string score_part(std::string_view name, const Points& points) {
  if (points.possible == 0) {
    return "";
  }
  return fmt::format(
      "<div class=\"part {}\"><span>{}</span><b>{}</b>"
      "<span class=\"bar\"><i style=\"width:{:.0f}%\"></i></span></div>",
      points.earned == points.possible ? "full" : "short", name, points_text(points),
      100 * points.earned / points.possible);
}

std::string group_marks(const Result& result) {
  std::string marks;
  for (const GroupMark& group : result.groups) {
    marks += fmt::format("<li class=\"{}\">{} {}</li>", group.passed ? "right" : "wrong",
                         group.passed ? "✓" : "✗", html::escape(group.name));
  }
  return marks.empty() ? "" : "<ul class=\"groups\" aria-label=\"Cases\">" + marks + "</ul>\n";
}

std::string finding_card(const Finding& finding) {
  std::string card = fmt::format(
      "<article class=\"finding {0}\" data-code=\"{1}\">\n"
      "<h3><span class=\"severity\">{0}</span> {2} <code>{1}</code></h3>\n",
      name_of(finding.severity), name_of(finding.code), html::escape(finding.title));
  for (const Excerpt& excerpt : finding.excerpts) {
    card += fmt::format(
        "<div class=\"excerpt\"><a href=\"#line-{0}\">{0}</a><code>{1}</code><em>{2}</em></div>\n",
        excerpt.line, html::escape(trim(excerpt.text)), html::escape(excerpt.label));
  }
  if (!finding.table.empty()) {
    card += "<pre>" + html::escape(join(finding.table, "\n")) + "</pre>\n";
  }
  if (!finding.explanation.empty()) {
    card += "<p>" + html::escape(finding.explanation) + "</p>\n";
  }
  if (!finding.seen_with.empty()) {
    card += "<p class=\"faint\">Seen with " + html::escape(finding.seen_with) + ".</p>\n";
  }
  return card + "</article>\n";
}

}  // namespace

std::string page_header(const Explanation& explanation) {
  const Result& result = explanation.result;
  const bool marked = result.status != Status::unchecked;
  return fmt::format(
      "<header>\n<div><p class=\"faint\">gpulab · {}</p><h1>{}</h1><p>{}</p>"
      "<p class=\"faint\"><code>{}</code></p></div>\n"
      "<div id=\"score\" class=\"{}\"><div class=\"total\"><b>{}</b><span>{}</span></div>{}</div>\n"
      "</header>\n{}",
      html::escape(result.lab), html::escape(result.name), html::escape(explanation.exercise.title),
      html::escape(result.path), name_of(result.status),
      marked ? points_text(result.points()) : "No mark",
      replace_all(std::string(name_of(result.status)), "_", " "),
      marked ? score_part("output", result.output) + score_part("safety", result.safety) +
                   score_part("efficiency", result.efficiency)
             : "",
      group_marks(result));
}

std::string findings_section(const Explanation& explanation) {
  std::string cards;
  for (const Finding& finding : explanation.result.findings) {
    cards += finding_card(finding);
  }
  return cards.empty() ? "" : html::section("findings", "What the check found", cards);
}

}  // namespace gpulab
