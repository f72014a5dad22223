#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gpulab {

enum class Lms : std::uint8_t { none, canvas, moodle };

/// What the name of a file or folder in a bulk download says.
struct LmsName {
  Lms lms = Lms::none;
  std::string student{};
  /// Canvas's user id or anonymous id; Moodle's participant or group id, if it gives one.
  std::string number{};
  /// All that the service put in front of `file`.
  std::string prefix{};
  /// As the student named it. Empty for a folder of Moodle's.
  std::string file{};
  bool late = false;
  /// False for text or a link that was typed into the service.
  bool uploaded = true;
};

/// NAME[_LATE]_USER_ATTACHMENT_FILE, and its anonymous, text and link forms.
std::optional<LmsName> parse_canvas_name(std::string_view name);
/// NAME_PARTICIPANT_assignsubmission_PLUGIN[_[FILE]].
std::optional<LmsName> parse_moodle_name(std::string_view name);

}  // namespace gpulab
