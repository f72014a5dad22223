#include "grader/lms/lms.hpp"

#include <algorithm>
#include <vector>

#include "base/text/text.hpp"

namespace gpulab {
namespace {

/// Takes the text up to the next underscore, and that underscore, off the front.
std::string_view take_field(std::string_view& text) {
  const std::string_view field = text.substr(0, text.find('_'));
  text.remove_prefix(std::min(text.size(), field.size() + 1));
  return field;
}

/// Completes `found` if `rest`, which follows the user's id, is as Canvas writes it.
bool take_canvas_file(std::string_view name, std::string_view rest, LmsName& found) {
  found.uploaded = rest != "text.html" && rest != "link.html";
  if (found.uploaded && (!is_digits(take_field(rest)) || rest.empty())) {
    return false;
  }
  found.prefix = name.substr(0, name.size() - rest.size());
  found.file = rest;
  return true;
}

}  // namespace

std::optional<LmsName> parse_canvas_name(std::string_view name) {
  LmsName found{.lms = Lms::canvas};
  std::string_view rest = name;
  if (name.starts_with("anon_") || name.starts_with("LATE_anon_")) {
    found.late = take_field(rest) == "LATE";
    if (found.late) {
      take_field(rest);
    }
    found.student = "anonymous";
    found.number = "anon_" + std::string(take_field(rest));
    if (take_canvas_file(name, rest, found)) {
      return found;
    }
    rest = name;
  }
  take_field(rest);
  while (!rest.empty()) {
    std::string_view student = name.substr(0, name.size() - rest.size() - 1);
    found.number = take_field(rest);
    if (is_digits(found.number) && take_canvas_file(name, rest, found)) {
      constexpr std::string_view late_mark = "_LATE";
      found.late = student.ends_with(late_mark);
      student.remove_suffix(found.late ? late_mark.size() : 0);
      found.student = student;
      return found;
    }
  }
  return std::nullopt;
}

std::optional<LmsName> parse_moodle_name(std::string_view name) {
  constexpr std::string_view mark = "_assignsubmission_";
  const std::size_t at = name.find(mark);
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  LmsName found{.lms = Lms::moodle};
  std::string_view student = name.substr(0, at);
  if (const std::size_t gap = student.rfind('_');
      gap != std::string_view::npos && (gap + 1 == at || is_digits(student.substr(gap + 1)))) {
    found.number = student.substr(gap + 1);
    student = student.substr(0, gap);
  }
  found.student = student;
  std::string_view rest = name.substr(at + mark.size());
  found.uploaded = take_field(rest) == "file";
  found.prefix = name.substr(0, name.size() - rest.size());
  found.file = rest;
  return found;
}

}  // namespace gpulab
