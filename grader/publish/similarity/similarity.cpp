#include "grader/publish/similarity/similarity.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "course/source/signature.hpp"
#include "grader/authoring/variants.hpp"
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

Solutions solutions_of(const Course& course, const Exercise& exercise, Fragmenter& fragmenter) {
  std::vector<os::Path> paths = variants_of(course, exercise, "right");
  paths.push_back(course.solution_path(exercise));
  Solutions solutions;
  for (const os::Path& path : paths) {
    if (std::filesystem::is_regular_file(path)) {
      solutions[path.lexically_relative(exercise.home())] =
          fragmenter.cut(course.load(path).tokens);
    }
  }
  return solutions;
}

void compare_answers(const Course& course, const Exercise& exercise,
                     const std::vector<Submission>& submissions, Similarities& found) {
  const Source stub = stub_source(course, exercise);
  Fragmenter fragmenter(stub.tokens);
  std::map<std::string, IdenticalAnswers> by_code;
  Authors authors;
  for_each_started(
      course, exercise, stub, submissions, [&](std::size_t student, const Source& source) {
        IdenticalAnswers& group = by_code[bare_code(source)];
        group.exercise = &exercise;
        group.students.push_back(student);
        group.length = source.tokens.size() - std::min(source.tokens.size(), stub.tokens.size());
        authors[fragmenter.cut(source.tokens)].push_back(student);
      });
  for (auto& [code, group] : by_code) {
    if (group.students.size() > 1) {
      found.identical.push_back(std::move(group));
    }
  }
  const Solutions solutions = solutions_of(course, exercise, fragmenter);
  found.without_solution += solutions.empty() ? 1U : 0U;
  for (Match& match : matches_among(exercise, authors, solutions)) {
    found.matches.push_back(std::move(match));
  }
}

std::string id_lines(const std::vector<std::size_t>& students,
                     const std::vector<Submission>& submissions) {
  std::string lines;
  for (const std::size_t student : students) {
    lines += "  " + printable(submissions[student].id) + "\n";
  }
  return lines;
}

std::string matches_text(const Similarities& found, const std::vector<Submission>& submissions) {
  std::string opening = found.matches.empty() ? no_matches : matches_caveat;
  opening += " " + lack_of_solutions(found);
  std::string text = join(wrap(opening, prose_width), "\n") + "\n";
  for (const Match& match : found.matches) {
    text += fmt::format("\n{}, weight {}, {}:\n{}", match.exercise->name, match.weight,
                        printable(likeness_in_words(match)), id_lines(match.students, submissions));
  }
  return text;
}

std::string identical_text(const std::vector<IdenticalAnswers>& identical,
                           const std::vector<Submission>& submissions) {
  if (identical.empty()) {
    return std::string(no_identical_answers) + "\n";
  }
  std::string text = join(wrap(identical_answers_caveat, prose_width), "\n") + "\n";
  for (const IdenticalAnswers& group : identical) {
    text += fmt::format("\n{}, {} beyond the stub:\n", group.exercise->name,
                        count_of(group.length, "token"));
    text += id_lines(group.students, submissions);
  }
  return text;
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

Similarities find_similarities(const Course& course, const Selection& selection,
                               const std::vector<Submission>& submissions) {
  Similarities found;
  for (const Exercise* exercise : selection) {
    compare_answers(course, *exercise, submissions, found);
  }
  std::ranges::stable_sort(found.identical, std::greater(), &IdenticalAnswers::length);
  std::ranges::stable_sort(found.matches, std::greater(), &Match::weight);
  return found;
}

std::string likeness_in_words(const Match& match) {
  if (match.solution.empty()) {
    return fmt::format("{}% alike", match.percent);
  }
  const bool varies = match.students.size() > 1 && match.percent < 100;
  return fmt::format("{}%{} like {}", match.percent, varies ? " or more" : "", match.solution);
}

std::string lack_of_solutions(const Similarities& similarities) {
  return similarities.without_solution == 0
             ? ""
             : fmt::format(
                   "This copy of the kit has no solution for {}, so those answers were compared "
                   "only with each other.",
                   count_of(similarities.without_solution, "exercise"));
}

void write_similarity_folder(const Course& course, const Selection& selection,
                             const std::vector<Submission>& submissions,
                             const Similarities& similarities, const os::Path& folder) {
  for (const Exercise* exercise : selection) {
    const os::Path name = course.stub_path(*exercise).filename();
    const Source stub = stub_source(course, *exercise);
    os::write_file(folder / "base" / name, stub.text);
    for_each_started(
        course, *exercise, stub, submissions, [&](std::size_t student, const Source& source) {
          os::write_file(folder / "answers" / submissions[student].id / name, source.text);
        });
  }
  os::write_file(folder / "identical.txt", identical_text(similarities.identical, submissions));
  os::write_file(folder / "matches.txt", matches_text(similarities, submissions));
}

}  // namespace gpulab
