#include "grader/intake/submission.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "source/signature.hpp"
#include "text/text.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

bool is_clutter(const os::Path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name == "__MACOSX";
}

void find_kernel_files(const os::Path& folder, std::vector<os::Path>& found) {
  for (const os::Path& entry : os::list_folder(folder)) {
    if (is_clutter(entry)) {
      continue;
    }
    if (fs::is_directory(fs::symlink_status(entry))) {
      find_kernel_files(entry, found);
    } else if (lower_case(entry.extension()) == ".cl") {
      found.push_back(entry);
    }
  }
}

Answer choose_answer(const Course& course, const Exercise& exercise, const os::Path& folder,
                     const std::vector<os::Path>& files) {
  struct Candidate {
    bool is_stub;
    bool outside_lab;
    std::ptrdiff_t depth;
    os::Path file;
    std::string text;
  };
  Answer answer;
  std::vector<Candidate> candidates;
  for (const os::Path& file : files) {
    if (lower_case(file.stem()) != exercise.name) {
      continue;
    }
    // A link could lead to a solution, or to another student's work.
    if (!fs::is_regular_file(fs::symlink_status(file))) {
      answer.passed_over.push_back(file.lexically_relative(folder).string() +
                                   " is not a plain file");
      continue;
    }
    std::string text = course.load(file).text;
    candidates.push_back({is_untouched_stub(text, exercise),
                          file.parent_path().filename() != exercise.lab,
                          std::distance(file.begin(), file.end()), file, std::move(text)});
  }
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate& left, const Candidate& right) {
                     return std::tie(left.is_stub, left.outside_lab, left.depth) <
                            std::tie(right.is_stub, right.outside_lab, right.depth);
                   });

  for (const Candidate& candidate : candidates) {
    const std::string shown_as = candidate.file.lexically_relative(folder);
    if (!answer.found()) {
      answer.bytes = [file = candidate.file] { return os::read_file(file, most_source_bytes + 1); };
      answer.shown_as = shown_as;
    } else if (!candidate.is_stub && candidate.text != candidates.front().text) {
      answer.passed_over.push_back(
          fmt::format("{} differs from {}, which was graded", shown_as, answer.shown_as));
    }
  }
  return answer;
}

Submission read_submission(const Course& course, const Selection& selection, const os::Path& folder,
                           std::vector<std::string>& remarks) {
  Submission submission{folder.filename(), folder.filename(), {}, {}};
  try {
    std::vector<os::Path> files;
    find_kernel_files(folder, files);
    for (const Exercise* exercise : selection) {
      const Answer& answer = submission.answers[exercise->name] =
          choose_answer(course, *exercise, folder, files);
      for (const std::string& reason : answer.passed_over) {
        remarks.push_back(submission.id + ": " + reason);
      }
    }
    for (const os::Path& file : files) {
      if (course.find(lower_case(file.stem())) == nullptr) {
        remarks.push_back(fmt::format("{}: {} is named after no exercise", submission.id,
                                      file.lexically_relative(folder).string()));
      }
    }
    if (files.empty()) {
      remarks.push_back(submission.id + ": the folder holds no .cl file");
    }
  } catch (const std::system_error& error) {
    submission.trouble = error.what();
  }
  return submission;
}

}  // namespace

Intake read_class(const Course& course, const Selection& selection, const os::Path& input,
                  const os::Path& output) {
  if (!fs::is_directory(input)) {
    throw std::runtime_error(fmt::format("{} {}\nGive a folder that has a folder for each student.",
                                         input.string(),
                                         fs::exists(input) ? "is not a folder" : "does not exist"));
  }
  Intake intake;
  for (const os::Path& entry : os::list_folder(input)) {
    std::error_code absent;
    if (is_clutter(entry) || fs::equivalent(entry, output, absent)) {
      continue;
    }
    if (fs::is_directory(entry)) {
      intake.submissions.push_back(read_submission(course, selection, entry, intake.remarks));
    } else if (entry.filename() != "README.md") {
      intake.remarks.push_back(entry.filename().string() + " is in no student's folder");
    }
  }
  if (intake.submissions.empty()) {
    throw std::runtime_error(fmt::format(
        "{} has no student's folder in it\nPut each student's files in a folder of their own.",
        input.string()));
  }
  return intake;
}

}  // namespace gpulab
