#include "explain/page.hpp"

#include <fmt/core.h>

#include "explain/assets.hpp"
#include "explain/html.hpp"
#include "explain/sections.hpp"

namespace gpulab {

std::string explanation_page(const Explanation& explanation) {
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{} · gpulab explain</title>
<style>
{}</style>
</head>
<body>
<main>
{}</main>
<script>
'use strict';
{}</script>
</body>
</html>
)",
      html::escape(explanation.exercise.name), page_style(),
      page_header(explanation) + findings_section(explanation) + accesses_section(explanation) +
          pictures_section(explanation) + costs_section(explanation),
      page_script());
}

}  // namespace gpulab
