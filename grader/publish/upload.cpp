#include "grader/publish/upload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/text/text.hpp"
#include "grader/intake/names.hpp"
#include "grader/publish/exports.hpp"

namespace gpulab {
namespace {

Gradebook load_gradebook(const UploadOptions& options) {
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

Upload::Upload(const UploadOptions& options, const os::Path& output, Intake& intake)
    : output_(output), intake_(intake), matches_(intake.submissions.size()) {
  if (options.gradebook.empty()) {
    if (!options.column.empty()) {
      throw std::runtime_error("--column names a column of the gradebook: give --gradebook too");
    }
    return;
  }
  gradebook_ = load_gradebook(options);
  if (std::error_code absent; std::filesystem::equivalent(
          options.gradebook, output / gradebook_.lms->filled_sheet, absent)) {
    throw std::runtime_error(options.gradebook +
                             " is what grading writes: give the file that you downloaded");
  }
  matches_ = match_students(gradebook_, intake);
}

std::map<std::size_t, double> Upload::marks(const std::vector<StudentResults>& students) const {
  std::map<std::size_t, double> marks;
  for (std::size_t index = 0; index < students.size(); ++index) {
    const Total total = total_of(students[index].results);
    for (const std::size_t row : matches_[index]) {
      const Gradebook::Student& student = gradebook_.students[row];
      if (total.complete && student.exemption.empty()) {
        marks[row] = student.maximum > 0 && total.points.possible > 0
                         ? total.points.earned / total.points.possible * student.maximum
                         : total.points.earned;
      }
    }
  }
  return marks;
}

std::vector<std::string> Upload::write(const std::vector<StudentResults>& students) const {
  std::map<const Lms*, ZipFiles> zips;
  for (std::size_t index = 0; index < students.size(); ++index) {
    const LmsName& origin =
        *std::ranges::min_element(intake_.submissions[index].origins, {}, uploaded_as);
    const Lms* lms = origin.lms != nullptr ? origin.lms : gradebook_.lms;
    if (lms != nullptr && total_of(students[index].results).complete) {
      lms->add_feedback(
          {feedback_text(students[index]), origin, uploaded_as(origin) == Uploaded::zip,
           lms == gradebook_.lms ? &gradebook_ : nullptr, matches_[index]},
          zips[lms]);
    }
  }

  std::vector<std::string> written;
  if (gradebook_.lms != nullptr) {
    written.push_back(gradebook_.lms->filled_sheet);
    os::write_file(output_ / written.back(), fill_gradebook(gradebook_, marks(students)));
  }
  for (const Lms& lms : lms_services) {
    if (zips[&lms].empty()) {
      // An earlier run's would pass for this one's.
      std::filesystem::remove(output_ / lms.feedback_zip);
    } else {
      os::write_file(output_ / lms.feedback_zip, zip_of(zips[&lms]));
      written.push_back(lms.feedback_zip);
    }
  }
  return written;
}

std::string Upload::summary(const std::vector<StudentResults>& students) const {
  if (gradebook_.lms == nullptr) {
    return {};
  }
  const double maximum = gradebook_.students.front().maximum;
  const double possible = total_of(students.front().results).points.possible;
  const bool scaled = maximum > 0 && format_points(maximum) != format_points(possible);
  return fmt::format("Filled in \"{}\" for {} of the gradebook's {}{}.\n", gradebook_.column,
                     marks(students).size(), count_of(gradebook_.students.size(), "student"),
                     scaled ? fmt::format(", scaled from {} points to {}", format_points(possible),
                                          format_points(maximum))
                     : maximum > 0 ? ""
                                   : ", unscaled, since it gives no points possible");
}

}  // namespace gpulab
