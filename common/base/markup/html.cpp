#include "base/markup/html.hpp"

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"

namespace gpulab::html {

std::string Markup::escape(std::string_view text) {
  std::string escaped = replace_all(printable(text), "&", "&amp;");
  for (const auto& [character, entity] :
       {std::pair{"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}}) {
    escaped = replace_all(std::move(escaped), character, entity);
  }
  return escaped;
}

Markup Markup::on_one_line() const { return {trusted, replace_all(html_, "\n", " ")}; }

Markup unless_empty(PatternFor<Markup> pattern, const Markup& content) {
  return content.empty() ? content : html::format(pattern, content);
}

std::string page(std::string_view title, const Assets& assets, const Markup& body) {
  return (page_opening(title, assets) + body + page_closing(assets)).str();
}

Markup page_opening(std::string_view title, const Assets& assets) {
  return html::format(
      R"(<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title>
<style>
{}</style>
</head>
<body>
<main>
)",
      title, Markup(assets.style));
}

Markup page_closing(const Assets& assets) {
  return html::format("</main>\n<script>\n'use strict';\n{}</script>\n</body>\n</html>\n",
                      Markup(assets.script));
}

Markup section(std::string_view id, std::string_view heading, const Markup& body) {
  return html::format("<section id=\"{}\">\n<h2>{}</h2>\n{}</section>\n", id, heading, body);
}

Markup notice(const Markup& text) { return html::format("<p class=\"notice\">{}</p>\n", text); }

Markup drawing(std::string_view kind, const std::string& json) {
  // Nothing but a "<" can end a script element, and JSON has one only within a string.
  const Markup data(Markup::trusted, replace_all(json, "<", "\\u003c"));
  return html::format(
      "<div data-draw=\"{}\"><script type=\"application/json\">{}</script>"
      "<noscript>{}</noscript></div>\n",
      kind, data, notice("This picture needs JavaScript."));
}

}  // namespace gpulab::html
