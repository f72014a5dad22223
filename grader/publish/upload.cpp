#include "grader/publish/upload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/intake/names.hpp"
#include "grader/publish/exports.hpp"
#include "report/terminal.hpp"

namespace gpulab {
namespace {

bool holds_a_mark(const Gradebook::Student& student) { return !trim(student.mark.text).empty(); }

/// The likeliest to hold the answers comes first.
enum class Uploaded : std::uint8_t { source, zip, other_file, nothing };

Uploaded uploaded_as(const LmsName& name) {
  const std::string file = original_name(name.file);
  return !name.uploaded                                    ? Uploaded::nothing
         : file.ends_with(".cl") || file.ends_with(".cpp") ? Uploaded::source
         : file.ends_with(".zip")                          ? Uploaded::zip
                                                           : Uploaded::other_file;
}

}  // namespace

Gradebook load_gradebook(const UploadOptions& options) {
  if (options.gradebook.empty()) {
    if (!options.column.empty() || options.keep_marks) {
      throw std::runtime_error(fmt::format("{} is about the gradebook: give --gradebook too",
                                           options.keep_marks ? "--keep-marks" : "--column"));
    }
    return {};
  }
  constexpr std::size_t most_bytes = std::size_t{32} << 20U;
  std::string bytes = os::read_file(options.gradebook, most_bytes + 1);
  try {
    if (bytes.size() > most_bytes) {
      throw std::runtime_error("it is larger than 32 MiB");
    }
    return parse_gradebook(std::move(bytes), options.column);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(options.gradebook + ": " + error.what());
  }
}

Upload::Upload(const Gradebook& gradebook, bool keep_marks, Intake& intake)
    : intake_(intake),
      gradebook_(gradebook),
      keep_marks_(keep_marks),
      matches_(gradebook.lms == nullptr ? Matches(intake.submissions.size())
                                        : match_students(gradebook, intake)) {}

std::map<std::size_t, double> Upload::marks(const std::vector<StudentResults>& students) const {
  std::map<std::size_t, double> marks;
  for (std::size_t index = 0; index < students.size(); ++index) {
    const Total total = final_marks(students[index]).total;
    // Whether nothing is worth 0 is the instructor's to say.
    const bool has_mark = total.complete && !(intake_.submissions[index].is_absent &&
                                              students[index].adjustments.empty());
    for (const std::size_t row : matches_[index]) {
      const Gradebook::Student& student = gradebook_.students[row];
      if (has_mark && student.exemption.empty()) {
        marks[row] = student.maximum > 0 && total.points.possible > 0
                         ? total.points.earned / total.points.possible * student.maximum
                         : total.points.earned;
      }
    }
  }
  return marks;
}

std::map<const Lms*, ZipFiles> Upload::feedback_zips(
    const std::vector<StudentResults>& students) const {
  std::map<std::string, int> senders;
  for (const Submission& submission : intake_.submissions) {
    senders[submission.origins.front().owner] +=
        submission.is_shared || submission.is_absent ? 0 : 1;
  }
  std::map<const Lms*, ZipFiles> zips;
  const LmsName no_upload{.uploaded = false};
  for (std::size_t index = 0; index < students.size(); ++index) {
    const Submission& submission = intake_.submissions[index];
    const StudentResults& student = students[index];
    const LmsName& origin = submission.is_shared
                                ? no_upload
                                : *std::ranges::min_element(submission.origins, {}, uploaded_as);
    const Lms* lms = origin.lms != nullptr ? origin.lms : gradebook_.lms;
    if (lms == nullptr || submission.is_absent || !final_marks(student).total.complete) {
      continue;
    }
    // The service shows a group's feedback to all members, so it has nothing that is one member's.
    const bool is_of_group = origin.lms != nullptr && senders[origin.owner] > 1;
    lms->add_feedback({feedback_text(is_of_group ? StudentResults{.id = student.id,
                                                                  .name = origin.student,
                                                                  .results = student.results,
                                                                  .notes = student.notes}
                                                 : student),
                       origin, uploaded_as(origin) == Uploaded::zip,
                       lms == gradebook_.lms ? &gradebook_ : nullptr, matches_[index]},
                      zips[lms]);
  }
  return zips;
}

std::vector<std::string> Upload::write(const std::vector<StudentResults>& students,
                                       const os::Path& folder) const {
  std::vector<std::string> written;
  if (gradebook_.lms != nullptr) {
    std::map<std::size_t, double> filled = marks(students);
    std::erase_if(filled, [&](const auto& mark) {
      return keep_marks_ && holds_a_mark(gradebook_.students[mark.first]);
    });
    written.push_back(gradebook_.lms->filled_sheet);
    os::write_file(folder / written.back(), fill_gradebook(gradebook_, filled));
  }
  for (const auto& [lms, files] : feedback_zips(students)) {
    if (!files.empty()) {
      os::write_file(folder / lms->feedback_zip, zip_of(files));
      written.push_back(lms->feedback_zip);
    }
  }
  return written;
}

std::string Upload::summary(const std::vector<StudentResults>& students) const {
  if (gradebook_.lms == nullptr) {
    return {};
  }
  std::string replaced;
  std::size_t filled = 0;
  for (const auto& [row, mark] : marks(students)) {
    const Gradebook::Student& student = gradebook_.students[row];
    const std::string before = printable(trim(student.mark.text));
    filled += keep_marks_ && holds_a_mark(student) ? 0U : 1U;
    if (holds_a_mark(student) && parse_sheet_number(before) != to_hundredths(mark)) {
      replaced += keep_marks_
                      ? fmt::format("  {} ({}): {} stays, and the new mark is {}\n", student.name,
                                    student.number, before, format_points(mark))
                      : fmt::format("  {} ({}): {} to {}\n", student.name, student.number, before,
                                    format_points(mark));
    }
  }
  const double maximum = gradebook_.students.front().maximum;
  const double possible = final_marks(students.front()).total.points.possible;
  const bool scaled = maximum > 0 && format_points(maximum) != format_points(possible);
  std::string text =
      fmt::format("Filled in \"{}\" for {} of the gradebook's {}{}.\n", gradebook_.column, filled,
                  count_of(gradebook_.students.size(), "student"),
                  scaled ? fmt::format(", scaled from {} points to {}", format_points(possible),
                                       format_points(maximum))
                  : maximum > 0 ? ""
                                : ", unscaled, since it gives no points possible");
  if (!replaced.empty()) {
    text += fmt::format("These cells already held another mark{}:\n{}",
                        keep_marks_ ? "" : ", which --keep-marks would leave", replaced);
  }
  const std::string& advice = gradebook_.lms->upload_advice;
  return advice.empty() ? text : text + join(wrap(advice, prose_width), "\n") + "\n";
}

}  // namespace gpulab
