#include "grader/publish/similarity/similarity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "course/source/signature.hpp"
#include "report/terminal.hpp"

namespace gpulab {
namespace {

std::string bare_code(const Source& source) {
  std::string code;
  for (const Token& token : source.tokens) {
    code += token.text + (token.in_directive ? "#\n" : "\n");
  }
  return code;
}

/// Empty where the instructor's tree has lost it.
Source stub_source(const Course& course, const Exercise& exercise) {
  const os::Path path = course.stub_path(exercise);
  return std::filesystem::is_regular_file(path) ? course.load(path) : Source{};
}

/// Calls `take` with each student's place and source, if it has code of its own.
void for_each_started(const Course& course, const Exercise& exercise, const Source& stub,
                      const std::vector<Submission>& submissions,
                      const std::function<void(std::size_t, const Source&)>& take) {
  const std::string stub_code = bare_code(stub);
  for (std::size_t student = 0; student < submissions.size(); ++student) {
    const std::optional<Source> source = source_of(course, submissions[student], exercise);
    if (source && !source->tokens.empty() && bare_code(*source) != stub_code &&
        !is_untouched_stub(source->text, exercise)) {
      take(student, *source);
    }
  }
}

std::string identical_text(const std::vector<IdenticalAnswers>& identical,
                           const std::vector<Submission>& submissions) {
  if (identical.empty()) {
    return "No two answers are identical, comments and spacing aside.\n";
  }
  std::string text = join(wrap(identical_answers_caveat, prose_width), "\n") + "\n";
  for (const IdenticalAnswers& group : identical) {
    text += fmt::format("\n{}, {} beyond the stub:\n", group.exercise->name,
                        count_of(group.length, "token"));
    for (const std::size_t student : group.students) {
      text += "  " + printable(submissions[student].id) + "\n";
    }
  }
  return text;
}

void remove_all_but(const std::set<os::Path>& wanted, const os::Path& folder) {
  for (const os::Path& path : os::list_folder(folder)) {
    if (is_directory(std::filesystem::symlink_status(path))) {
      remove_all_but(wanted, path);
    }
    if (!wanted.contains(path)) {
      std::error_code not_empty;
      std::filesystem::remove(path, not_empty);
    }
  }
}

}  // namespace

std::optional<Source> source_of(const Course& course, const Submission& submission,
                                const Exercise& exercise) {
  const auto answer = submission.answers.find(exercise.name);
  if (answer == submission.answers.end() || !answer->second.found()) {
    return std::nullopt;
  }
  try {
    return answer->second.load(course);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

std::vector<IdenticalAnswers> identical_answers(const Course& course, const Selection& selection,
                                                const std::vector<Submission>& submissions) {
  std::vector<IdenticalAnswers> groups;
  for (const Exercise* exercise : selection) {
    const Source stub = stub_source(course, *exercise);
    std::map<std::string, IdenticalAnswers> by_code;
    for_each_started(
        course, *exercise, stub, submissions, [&](std::size_t student, const Source& source) {
          IdenticalAnswers& group = by_code[bare_code(source)];
          group.exercise = exercise;
          group.students.push_back(student);
          group.length = source.tokens.size() - std::min(source.tokens.size(), stub.tokens.size());
        });
    for (auto& [code, group] : by_code) {
      if (group.students.size() > 1) {
        groups.push_back(std::move(group));
      }
    }
  }
  std::stable_sort(groups.begin(), groups.end(),
                   [](const auto& left, const auto& right) { return left.length > right.length; });
  return groups;
}

void write_similarity_folder(const Course& course, const Selection& selection,
                             const std::vector<Submission>& submissions,
                             const std::vector<IdenticalAnswers>& identical,
                             const os::Path& folder) {
  std::set<os::Path> written;
  const auto write = [&](const os::Path& path, const std::string& text) {
    os::write_file(path, text);
    written.insert(path);
  };
  for (const Exercise* exercise : selection) {
    const os::Path name = course.stub_path(*exercise).filename();
    const Source stub = stub_source(course, *exercise);
    write(folder / "base" / name, stub.text);
    for_each_started(course, *exercise, stub, submissions,
                     [&](std::size_t student, const Source& source) {
                       write(folder / "answers" / submissions[student].id / name, source.text);
                     });
  }
  write(folder / "identical.txt", identical_text(identical, submissions));
  remove_all_but(written, folder / "answers");
  remove_all_but(written, folder / "base");
}

}  // namespace gpulab
