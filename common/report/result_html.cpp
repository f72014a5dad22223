#include "report/result_html.hpp"

#include <fmt/core.h>

#include "base/markup/html.hpp"
#include "base/text/text.hpp"
#include "report/terminal.hpp"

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

std::string score_card(const Result& result) {
  const bool marked = result.status != Status::unchecked;
  return fmt::format(
      "<div id=\"score\" class=\"{}\"><div "
      "class=\"total\"><b>{}</b><span>{}</span></div>{}</div>\n",
      name_of(result.status), marked ? points_text(result.points()) : "No mark",
      replace_all(std::string(name_of(result.status)), "_", " "),
      marked ? score_part("output", result.output) + score_part("safety", result.safety) +
                   score_part("efficiency", result.efficiency) + score_part("speed", result.speed)
             : "");
}

std::string group_marks(const Result& result) {
  std::string marks;
  for (const GroupMark& group : result.groups) {
    marks += fmt::format("<li class=\"{}\">{} {}</li>", group.passed ? "right" : "wrong",
                         group.passed ? "✓" : "✗", html::escape(group.name));
  }
  return marks.empty() ? "" : "<ul class=\"groups\" aria-label=\"Cases\">" + marks + "</ul>\n";
}

std::string finding_cards(const Result& result) {
  std::string cards;
  for (const Finding& finding : result.findings) {
    cards += finding_card(finding);
  }
  return cards;
}

std::string blame_for(const Result& result, int line) {
  std::string blame;
  for (const Finding& finding : result.findings) {
    if (finding.line == line) {
      blame += fmt::format("<span class=\"blame {0}\">▲ {0}: {1}</span>", name_of(finding.severity),
                           html::escape(finding.title));
    }
  }
  return blame;
}

}  // namespace gpulab
