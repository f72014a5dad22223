#include "report/result_html.hpp"

#include "base/text/text.hpp"
#include "report/terminal.hpp"

namespace gpulab {

std::string status_words(Status status) {
  return replace_all(std::string(name_of(status)), "_", " ");
}

Markup gauge(bool passes, std::string_view name, const Markup& amount, double per_cent) {
  return html::format(
      "<div class=\"part {}\"><span>{}</span><b>{}</b>"
      "<span class=\"bar\"><i style=\"width:{:.0f}%\"></i></span></div>",
      passes ? "full" : "short", name, amount, per_cent);
}

Markup score_card(const Result& result) {
  const bool marked = result.has_mark();
  Markup parts;
  for (const auto& [name, points] : {std::pair{"output", result.output},
                                     {"safety", result.safety},
                                     {"efficiency", result.efficiency},
                                     {"speed", result.speed}}) {
    if (marked && points.possible != 0) {
      parts += gauge(points.earned == points.possible, name, points_text(points),
                     100 * points.earned / points.possible);
    }
  }
  return html::format(
      "<div id=\"score\" class=\"{}\">"
      "<div class=\"total\"><b>{}</b><span>{}</span></div>{}</div>\n",
      name_of(result.status),
      result.is_warm_up ? "Warm-up"
      : marked          ? points_text(result.points())
                        : "No mark",
      status_words(result.status), parts);
}

Markup group_marks(const Result& result) {
  Markup marks;
  for (const GroupMark& group : result.groups) {
    marks += html::format("<li class=\"{}\">{} {}</li>", group.passed ? "right" : "wrong",
                          group.passed ? "✓" : "✗", group.name);
  }
  return html::unless_empty("<ul class=\"groups\" aria-label=\"Cases\">{}</ul>\n", marks);
}

Markup finding_cards(const Result& result) {
  Markup cards;
  for (const Finding& finding : result.findings) {
    cards += html::format(
        "<article class=\"finding {0}\" data-code=\"{1}\">\n"
        "<h3><span class=\"severity\">{0}</span> {2} <code>{1}</code></h3>\n",
        name_of(finding.severity), name_of(finding.code), finding.title);
    for (const Excerpt& excerpt : finding.excerpts) {
      cards += html::format(
          "<div class=\"excerpt\"><a href=\"#line-{0}\">{0}</a>"
          "<code>{1}</code><em>{2}</em></div>\n",
          excerpt.line, trim(excerpt.text), excerpt.label);
    }
    cards += html::unless_empty("<pre>{}</pre>\n", join(finding.table, "\n")) +
             html::unless_empty("<p>{}</p>\n", finding.explanation) +
             html::unless_empty("<p class=\"faint\">{}</p>\n", case_sentences(finding)) +
             html::unless_empty("<p class=\"faint\">To see why: <code>{}</code></p>\n",
                                finding.trace_command) +
             html::format("</article>\n");
  }
  return cards;
}

Markup blame_for(const Result& result, int line) {
  Markup blame;
  for (const Finding& finding : result.findings) {
    if (finding.line == line) {
      blame += html::format("<span class=\"blame {0}\">▲ {0}: {1}</span>",
                            name_of(finding.severity), finding.title);
    }
  }
  return blame;
}

}  // namespace gpulab
