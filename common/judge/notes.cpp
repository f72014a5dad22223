// The notes and the last step of a verdict, which all kinds of exercise share.

#include <algorithm>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "judge/findings.hpp"

namespace gpulab {

Finding breakdown_note(std::string title, const std::string& reason) {
  return {.code = Code::not_checked,
          .severity = Severity::note,
          .title = std::move(title),
          .table = split_lines(reason),
          .explanation =
              "This is a fault of the kit or the machine, and costs no points. "
              "Try again, and run \"gpulab doctor\" if it stays."};
}

std::vector<Finding> printed_note(const std::string& printed, std::string_view printer) {
  if (trim(printed).empty()) {
    return {};
  }
  constexpr std::size_t most_lines = 12;
  std::vector<std::string> lines = split_lines(printed);
  if (lines.size() > most_lines) {
    lines.resize(most_lines);
    lines.emplace_back("...");
  }
  return {{.code = Code::printed,
           .severity = Severity::note,
           .title = std::string(printer) + " prints, starting with the smallest case",
           .table = lines}};
}

void finish(Verdict& verdict, const Source& source) {
  constexpr std::size_t longest_line = 200;
  const auto tidy = [](std::string& text) { text = shorten(printable(text), longest_line); };
  const auto in_file = [&](int line) {
    return line >= 1 && std::size_t(line) <= source.lines.size();
  };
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
    finding.explanation = shorten(printable(finding.explanation), 5 * longest_line);
    std::for_each(finding.table.begin(), finding.table.end(), tidy);
  }
  std::stable_sort(
      verdict.findings.begin(), verdict.findings.end(),
      [](const Finding& left, const Finding& right) { return left.severity < right.severity; });
  verdict.path = printable(source.path);
}

}  // namespace gpulab
