#include "base/markup/html.hpp"

#include <fmt/core.h>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"

namespace gpulab::html {

std::string escape(std::string_view text) {
  std::string escaped = replace_all(printable(text), "&", "&amp;");
  for (const auto& [character, entity] :
       {std::pair{"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}}) {
    escaped = replace_all(std::move(escaped), character, entity);
  }
  return escaped;
}

std::string page(std::string_view title, const Assets& assets, std::string_view body) {
  return page_opening(title, assets).append(body).append(page_closing(assets));
}

std::string page_opening(std::string_view title, const Assets& assets) {
  return fmt::format(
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
      escape(title), assets.style);
}

std::string page_closing(const Assets& assets) {
  return fmt::format("</main>\n<script>\n'use strict';\n{}</script>\n</body>\n</html>\n",
                     assets.script);
}

std::string section(std::string_view id, std::string_view heading, std::string_view body) {
  return fmt::format("<section id=\"{}\">\n<h2>{}</h2>\n{}</section>\n", id, escape(heading), body);
}

std::string notice(std::string_view text) {
  return fmt::format("<p class=\"notice\">{}</p>\n", escape(text));
}

std::string drawing(std::string_view kind, const std::string& json) {
  // Nothing but a "<" can end a script element, and JSON has one only within a string.
  return fmt::format(
      "<div data-draw=\"{}\"><script type=\"application/json\">{}</script>"
      "<noscript>{}</noscript></div>\n",
      kind, replace_all(json, "<", "\\u003c"), notice("This picture needs JavaScript."));
}

}  // namespace gpulab::html
