#include "grader/publish/upload.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/archive/zip.hpp"
#include "base/text/text.hpp"
#include "grader/intake/names.hpp"
#include "grader/publish/exports.hpp"

namespace gpulab {
namespace {

std::string filled_name(Lms lms) {
  return lms == Lms::canvas ? "canvas-gradebook.csv" : "moodle-worksheet.csv";
}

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

/// Canvas shows the feedback under the name of the student's own file, so it must open as that.
void add_canvas_feedback(const Submission& submission, const std::string& text, ZipFiles& files) {
  const auto rank = [](const LmsName& name) {
    const std::string file = original_name(name.file);
    return !name.uploaded                                    ? 3
           : file.ends_with(".cl") || file.ends_with(".cpp") ? 0
           : file.ends_with(".zip")                          ? 1
                                                             : 2;
  };
  const LmsName& best = *std::min_element(
      submission.origins.begin(), submission.origins.end(),
      [&](const LmsName& left, const LmsName& right) { return rank(left) < rank(right); });
  if (rank(best) == 1) {
    files[best.prefix + "feedback.zip"] = zip_of({{"feedback.txt", text}});
  } else if (best.uploaded) {
    files[best.prefix + "feedback.txt"] = text;
  }
}

std::string moodle_feedback_path(std::string name, const std::string& number) {
  // Moodle splits at underscores, and skips what starts with a dot or a tilde.
  std::replace_if(
      name.begin(), name.end(),
      [](char letter) { return contains("_/\\.~", std::string_view(&letter, 1)); }, ' ');
  return fmt::format("{}_{}_assignsubmission_file/feedback.txt",
                     trim(name).empty() ? "Participant" : trim(name), number);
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
          options.gradebook, output / filled_name(gradebook_.lms), absent)) {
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
  ZipFiles for_canvas;
  ZipFiles for_moodle;
  for (std::size_t index = 0; index < students.size(); ++index) {
    const Submission& submission = intake_.submissions[index];
    const LmsName& origin = submission.origins.front();
    if (!total_of(students[index].results).complete ||
        (origin.lms == Lms::none && gradebook_.lms != Lms::moodle)) {
      continue;
    }
    const std::string text = feedback_text(students[index]);
    if (origin.lms == Lms::canvas) {
      add_canvas_feedback(submission, text, for_canvas);
    } else if (gradebook_.lms == Lms::moodle) {
      for (const std::size_t row : matches_[index]) {
        const Gradebook::Student& student = gradebook_.students[row];
        for_moodle[moodle_feedback_path(student.name, student.number)] = text;
      }
    } else if (!origin.number.empty()) {
      for_moodle[moodle_feedback_path(origin.student, origin.number)] = text;
    }
  }

  std::vector<std::string> written;
  if (gradebook_.lms != Lms::none) {
    written.push_back(filled_name(gradebook_.lms));
    os::write_file(output_ / written.back(), fill_gradebook(gradebook_, marks(students)));
  }
  for (const auto& [name, files] :
       {std::pair{"canvas-feedback.zip", &for_canvas}, {"moodle-feedback.zip", &for_moodle}}) {
    if (files->empty()) {
      // An earlier run's would pass for this one's.
      std::filesystem::remove(output_ / name);
    } else {
      os::write_file(output_ / name, zip_of(*files));
      written.emplace_back(name);
    }
  }
  return written;
}

std::string Upload::summary(const std::vector<StudentResults>& students) const {
  if (gradebook_.lms == Lms::none) {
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
