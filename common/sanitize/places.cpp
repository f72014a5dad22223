#include "sanitize/places.hpp"

#include <regex>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"

namespace gpulab::sanitize {
namespace {

constexpr std::size_t longest_shown_line = 200;

/// For a sentence such as "The barrier on line 7 ...".
std::string with_real_lines(const std::string& text, const Lines& lines, const std::string& file) {
  static const std::regex mention("\\bline ([0-9]{1,9})\\b");
  std::string result;
  std::string rest = text;
  for (std::smatch match; std::regex_search(rest, match, mention); rest = match.suffix()) {
    const Place place = lines(std::stoi(match[1]));
    result += match.prefix().str() + "line " + std::to_string(place.line);
    result += place.file == file ? "" : " of " + place.file;
  }
  return result + rest;
}

}  // namespace

PlacedFinding placed(Finding finding, const Lines& lines) {
  const auto tidy = [](std::string& text) { text = shorten(printable(text), longest_shown_line); };
  const Place main = lines(finding.line);
  finding.line = main.line;
  for (Excerpt& excerpt : finding.excerpts) {
    const Place place = lines(excerpt.line);
    excerpt = {place.line, with_real_lines(excerpt.label, lines, main.file), place.text};
    if (place.file != main.file) {
      excerpt.label += (excerpt.label.empty() ? "(in " : " (in ") + place.file + ")";
    }
    tidy(excerpt.text);
    tidy(excerpt.label);
  }
  std::erase_if(finding.excerpts, [](const Excerpt& excerpt) { return excerpt.line == 0; });
  tidy(finding.title);
  std::ranges::for_each(finding.table, tidy);
  finding.explanation = printable(trim(with_real_lines(finding.explanation, lines, main.file)));
  finding.seen_with = printable(finding.seen_with);
  return {std::move(finding), printable(main.file)};
}

}  // namespace gpulab::sanitize
