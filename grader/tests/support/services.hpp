#pragma once

#include <algorithm>

#include "grader/lms/lms.hpp"

namespace gpulab::test {

inline std::optional<LmsName> parse_name_of(const char* service, std::string_view name) {
  const Lms& lms = *std::ranges::find(lms_services, service, &Lms::name);
  std::optional<LmsName> parsed = lms.parse_name(name);
  if (parsed) {
    parsed->lms = &lms;
  }
  return parsed;
}
inline std::optional<LmsName> parse_canvas_name(std::string_view name) {
  return parse_name_of("Canvas", name);
}
inline std::optional<LmsName> parse_moodle_name(std::string_view name) {
  return parse_name_of("Moodle", name);
}

}  // namespace gpulab::test
