// The last steps of a verdict, which kernels and host code share.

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

Finding printed_note(const std::string& printed) {
  constexpr std::size_t most_lines = 12;
  std::vector<std::string> lines = split_lines(printed);
  if (lines.size() > most_lines) {
    lines.resize(most_lines);
    lines.emplace_back("...");
  }
  return {.code = Code::printed,
          .severity = Severity::note,
          .title = "the kernel prints, starting with the smallest case",
          .table = lines};
}

bool has_error(const std::vector<Finding>& findings) {
  return std::any_of(findings.begin(), findings.end(),
                     [](const Finding& finding) { return finding.severity == Severity::error; });
}

void award_output(Result& result) {
  const auto passed = std::count_if(result.groups.begin(), result.groups.end(),
                                    [](const GroupMark& group) { return group.passed; });
  result.output.earned = result.output.possible * static_cast<double>(passed) /
                         static_cast<double>(result.groups.size());
}

Status status_of(const Result& result) {
  const Points points = result.points();
  if (points.earned == points.possible && !has_error(result.findings)) {
    return Status::passed;
  }
  return points.earned > 0 ? Status::partial : Status::failed;
}

void finish(Result& result, const Source& source) {
  constexpr std::size_t longest_line = 200;
  const auto tidy = [](std::string& text) { text = shorten(printable(text), longest_line); };
  const auto in_file = [&](int line) {
    return line >= 1 && std::size_t(line) <= source.lines.size();
  };
  for (Finding& finding : result.findings) {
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
      result.findings.begin(), result.findings.end(),
      [](const Finding& left, const Finding& right) { return left.severity < right.severity; });
  result.path = printable(source.path);
}

}  // namespace gpulab
