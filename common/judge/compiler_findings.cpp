#include <algorithm>
#include <charconv>
#include <optional>

#include "base/text/text.hpp"
#include "judge/findings.hpp"

namespace gpulab {
namespace {

/// Takes "FILE:LINE:COLUMN" off the front. The line is 0 if it lies in a driver's own header.
std::optional<int> take_location(std::string_view& text) {
  for (std::size_t colon = text.find(':'); colon != std::string_view::npos;
       colon = text.find(':', colon + 1)) {
    const char* end = text.data() + text.size();
    int line = 0;
    int column = 0;
    const auto after_line = std::from_chars(text.data() + colon + 1, end, line);
    if (after_line.ec != std::errc{} || after_line.ptr == end || *after_line.ptr != ':') {
      continue;
    }
    const auto after_column = std::from_chars(after_line.ptr + 1, end, column);
    const std::size_t rest =
        text.find(": ", static_cast<std::size_t>(after_column.ptr - text.data()));
    if (after_column.ec == std::errc{} && rest != std::string_view::npos) {
      const bool in_header = text.substr(0, colon).ends_with(".h");
      text.remove_prefix(rest + 2);
      return in_header ? 0 : std::max(line, 0);
    }
  }
  return std::nullopt;
}

std::optional<Severity> take_severity(std::string_view& text) {
  for (const std::string_view label : {"error: ", "fatal error: ", "warning: "}) {
    if (text.starts_with(label)) {
      text.remove_prefix(label.size());
      return label.front() == 'w' ? Severity::warning : Severity::error;
    }
  }
  return std::nullopt;
}

/// Clang writes the place and then the severity; PoCL turns them round.
std::optional<Finding> parse_diagnostic(std::string_view text) {
  std::optional<Severity> severity = take_severity(text);
  const std::optional<int> line = take_location(text);
  if (!severity) {
    severity = take_severity(text);
  }
  if (!severity || !line) {
    return std::nullopt;
  }
  if (contains(text, assembly_marker)) {
    return Finding{.code = Code::not_portable,
                   .line = *line,
                   .title = "inline assembly is used",
                   .excerpts = {{*line, ""}},
                   .explanation =
                       "It works on only one kind of processor and cannot be checked, so the "
                       "kernel was not run."};
  }
  // PoCL renames the built-ins.
  const std::string title =
      replace_all(std::string(text.substr(0, text.find(" [-W"))), "'_cl_", "'");
  return Finding{.code = *severity == Severity::error ? Code::build_error : Code::build_warning,
                 .severity = *severity,
                 .line = *line,
                 .title = title,
                 .excerpts = {{*line, ""}}};
}

}  // namespace

std::vector<Finding> compiler_findings(const Build& build) {
  // Later errors mostly follow from the first.
  constexpr std::size_t most_shown = 3;
  const Severity wanted = build.succeeded ? Severity::warning : Severity::error;
  std::vector<std::string> log = split_lines(build.log);
  std::vector<Finding> findings;
  for (const std::string& text : log) {
    const std::optional<Finding> finding = parse_diagnostic(text);
    if (finding && finding->severity == wanted && findings.size() < most_shown &&
        std::none_of(findings.begin(), findings.end(),
                     [&](const Finding& known) { return known.line == finding->line; })) {
      findings.push_back(*finding);
    }
  }
  if (!build.succeeded && findings.empty()) {
    log.resize(std::min<std::size_t>(log.size(), 10));
    findings.push_back(
        {.code = Code::build_error, .title = "the program does not build", .table = log});
  }
  return findings;
}

}  // namespace gpulab
