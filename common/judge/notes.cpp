// The notes and the last step of a verdict, which all kinds of exercise share.

#include <algorithm>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "judge/findings.hpp"

namespace gpulab {
namespace {

/// Told only beside an error, since the lost line may do no harm.
void warn_of_swallowed_line(const Source& source, std::vector<Finding>& findings) {
  const std::optional<SwallowedLine>& swallowed = source.swallowed;
  const std::string title = "this comment continues on the next line";
  const auto may_follow = [](const Finding& finding) {
    return finding.severity == Severity::error && finding.code != Code::forbidden &&
           finding.code != Code::not_portable && finding.code != Code::too_slow;
  };
  if (!swallowed || std::ranges::none_of(findings, may_follow) ||
      std::ranges::count(findings, title, &Finding::title) > 0) {
    return;
  }
  findings.push_back(
      {.code = Code::build_warning,
       .severity = Severity::warning,
       .line = swallowed->comment_line,
       .title = title,
       .excerpts = {{swallowed->comment_line, ""},
                    {swallowed->comment_line + 1, "the compiler never sees this"}},
       .explanation =
           swallowed->by_encoding
               ? "In Shift-JIS, GBK and Big5, some characters end in the byte of a backslash, and "
                 "a backslash joins a line to the next. Save the file as UTF-8, or end the comment "
                 "with a full stop."
               : "A backslash at the end of a line joins it to the next, in a comment too. Remove "
                 "the backslash."});
}

}  // namespace

Finding breakdown_note(std::string title, const std::string& reason) {
  return {.code = Code::not_checked,
          .severity = Severity::note,
          .title = std::move(title),
          .table = split_lines(reason),
          .explanation =
              "This is a fault of the kit or the machine, and costs no points. Try again, and run "
              "\"gpulab doctor\" if it happens again."};
}

void finish(Verdict& verdict, const Source& source) {
  constexpr std::size_t longest_line = 200;
  const auto tidy = [](std::string& text) { text = shorten(printable(text), longest_line); };
  const auto in_file = [&](int line) {
    return line >= 1 && std::size_t(line) <= source.lines.size();
  };
  warn_of_swallowed_line(source, verdict.findings);
  for (Finding& finding : verdict.findings) {
    // Some compilers meet the end of the file on a line after its last.
    if (const int last = static_cast<int>(source.lines.size()); finding.line > last && last > 0) {
      finding.line = last;
      finding.excerpts = {{last, ""}};
    }
    std::erase_if(finding.excerpts, [&](const Excerpt& excerpt) { return !in_file(excerpt.line); });
    for (Excerpt& excerpt : finding.excerpts) {
      excerpt.text = source.lines[std::size_t(excerpt.line) - 1];
      tidy(excerpt.text);
      tidy(excerpt.label);
    }
    tidy(finding.title);
    finding.trace_command = printable(finding.trace_command);
    finding.explanation = shorten(printable(finding.explanation), 5 * longest_line);
    std::for_each(finding.table.begin(), finding.table.end(), tidy);
  }
  std::stable_sort(
      verdict.findings.begin(), verdict.findings.end(),
      [](const Finding& left, const Finding& right) { return left.severity < right.severity; });
  verdict.path = printable(source.path);
}

}  // namespace gpulab
