#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/term_rules.hpp"
#include "grader/lms/lms.hpp"
#include "grader/lms/roster.hpp"

namespace gpulab {

/// What a student handed in for one exercise.
struct Answer {
  /// Fetches the file as it was handed in, from any thread, or throws. Empty if nothing can be
  /// taken. A class's files are never all in memory.
  std::function<std::string()> bytes;
  /// Within the submission. It differs between layouts, so no mark may depend on it.
  std::string shown_as;
  /// For the student: other files that could have been meant, and why each was not taken.
  std::vector<std::string> passed_over;
  bool is_started = false;

  [[nodiscard]] bool found() const { return bytes != nullptr; }
  [[nodiscard]] Source load(const Course& course) const {
    return make_source(shown_as, bytes(), course.headers());
  }
};

struct Submission {
  /// Safe as a file's name, and unique in the class even where letter case is ignored.
  std::string id;
  /// One line of printable UTF-8.
  std::string name;
  /// By exercise, one for each that is graded, unless there is `trouble`.
  std::map<std::string, Answer> answers;
  /// Why the submission was refused, if so. Its student is then unchecked, and has no mark.
  std::string trouble;
  /// What needs a human's look, apart from `trouble`. Each is also among the intake's remarks.
  std::vector<std::string> doubts{};
  /// What became of the files about which there is no doubt.
  std::vector<std::string> account{};
  /// How the input names the student: once, or for each file of a flat download.
  std::vector<LmsName> origins{};
  /// For the student: files that look like answers, and were not taken.
  std::vector<std::string> notes{};
  /// What else a roster or a gradebook may call the student, in lower case.
  std::vector<std::string> codes{};
  /// Of a git clone that was graded under a deadline: the time of the commit.
  std::optional<Instant> committed_at{};
  /// Null unless a roster has the student. It also tells who has handed in nothing, and whose work
  /// another member of the group has handed in.
  const Person* person = nullptr;
  bool is_absent = false;
  bool is_shared = false;

  /// By the id or a code, in any letter case.
  [[nodiscard]] bool is_called(std::string_view name_or_code) const;
};

struct Intake {
  /// In the order of their ids.
  std::vector<Submission> submissions;
  /// For the instructor: every student's doubts, each after "ID: ", and what is nobody's.
  std::vector<std::string> remarks;
  /// What is nobody's and needs no look.
  std::vector<std::string> ignored{};
  /// "a folder for each student".
  std::string layout{};
  /// What the names were read as, if some were not UTF-8.
  std::string guessed_encoding{};

  /// Adds it to the submission's doubts and to the remarks.
  void add_doubt(Submission& submission, const std::string& doubt) {
    submission.doubts.push_back(doubt);
    remarks.push_back(submission.id + ": " + doubt);
  }
  /// Adds the doubts that the submissions have so far to the remarks.
  void remark_on_doubts() {
    for (const Submission& submission : submissions) {
      for (const std::string& doubt : submission.doubts) {
        remarks.push_back(submission.id + ": " + doubt);
      }
    }
  }
};

/// What is known of a class before its download is read.
struct ClassFacts {
  /// Whether a gradebook or a roster has this id.
  std::function<bool(const std::string&)> knows{};
  /// Until when the student with these codes may commit. Without it, a clone is a plain folder.
  std::function<Instant(const std::vector<std::string>&)> last_moment{};
  /// Of names that are not UTF-8. Empty for the usual one.
  std::string name_encoding{};
};

/// Reads a class's submissions, whatever their layout, and changes nothing in them. `output` is no
/// student, should it lie in `input`.
Intake read_class(const Course& course, const Selection& selection, const os::Path& input,
                  const os::Path& output, const ClassFacts& facts = {});

/// What became of every student and file.
std::string intake_account(const Intake& intake);

}  // namespace gpulab
