#pragma once

#include "base/archive/zip.hpp"
#include "grader/lms/gradebook.hpp"

namespace gpulab {

/// What the name of a file or folder at the top of a class says.
struct LmsName {
  /// Null where no service named it. Then `student` and `owner` alone are set.
  const Lms* lms = nullptr;
  std::string student{};
  /// The service's id for the student or the group, if it gives one.
  std::string number{};
  /// The same for all that is one student's, and for nothing else. A service's has a slash in it,
  /// which no file's name has.
  std::string owner{};
  /// All that the service put in front of `file`.
  std::string prefix{};
  /// As the student named it. Empty for a folder.
  std::string file{};
  bool late = false;
  /// False for text or a link that was typed into the service.
  bool uploaded = true;
  /// Higher for a later upload, where the service numbers them.
  std::uint64_t upload_number = 0;
  /// The other ways to split the same name, each with its own number and file.
  std::vector<LmsName> other_readings{};
};

/// The rows of a gradebook that a submission's mark would go to.
struct Claim {
  Rows rows;
  /// Why they would be a guess, if so.
  std::string doubt{};
  bool by_group = false;
  /// The download names the student at least as well as the gradebook does.
  bool keeps_name = false;
};

struct Feedback {
  std::string text;
  /// The upload that most likely has the answers, and whether that is a zip.
  const LmsName& origin;
  bool answers_a_zip;
  /// Null unless this service's was given, and the submission's rows in it.
  const Gradebook* gradebook;
  const Rows& rows;
};

/// A learning management system: all that is particular to one service.
struct Lms {
  std::string name;
  /// "a ... download", and "a ... gradebook" with what tells one.
  std::string download;
  std::string sheet;
  std::string sheet_sign;
  /// In the output folder.
  std::string filled_sheet;
  std::string feedback_zip;
  /// What the summary says about uploading the two.
  std::string upload_advice{};
  /// No file has such a name by chance, so one is enough. Otherwise half the class must have one.
  bool has_unmistakable_names;
  /// A name with no mark for lateness is then one of work that came in time.
  bool marks_late_names = false;

  /// Leaves `lms` to the caller.
  std::optional<LmsName> (*parse_name)(std::string_view name);
  bool (*is_sheet)(const SheetTable& table);
  Gradebook (*read_sheet)(const SheetTable& table, const std::string& column);
  /// Judges the rows that have the name's number. Null where the number is proof enough.
  Claim (*claim)(const LmsName& origin, const Gradebook& gradebook, const Rows& numbered) = nullptr;
  void (*add_feedback)(const Feedback& feedback, ZipFiles& files);
};

// The services, each defined in a file of its own. The one list both declares and calls them.
#define GPULAB_SERVICES canvas_service(), moodle_service()
Lms GPULAB_SERVICES;
inline const std::vector<Lms> lms_services{GPULAB_SERVICES};

}  // namespace gpulab
