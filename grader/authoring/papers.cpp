#include "grader/authoring/papers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/text/decode.hpp"
#include "base/text/text.hpp"
#include "check/kinds.hpp"
#include "grader/authoring/mutants.hpp"
#include "grader/authoring/variants.hpp"
#include "report/terms.hpp"

namespace gpulab {
namespace {

std::string text_or_nothing(const os::Path& path) {
  return std::filesystem::exists(path) ? decode_text(os::read_file(path)) : "";
}

/// Lines may be broken anywhere.
std::string without_spacing(std::string text) {
  std::erase_if(text, [](char character) { return character == ' ' || character == '\n'; });
  return text;
}

void require_passages(const os::Path& path, const std::vector<std::string>& passages,
                      std::vector<std::string>& faults) {
  const std::string text = without_spacing(text_or_nothing(path));
  for (const std::string& passage : passages) {
    if (!contains(text, without_spacing(passage))) {
      faults.push_back(fmt::format("{} must say: {}", os::display_path(path), passage));
    }
  }
}

}  // namespace

os::Path equivalents_path(const Course& course, const Exercise& exercise) {
  return course.solution_path(exercise).replace_filename("equivalent-mutants.txt");
}

std::map<std::string, std::string> equivalents_of(const Course& course, const Exercise& exercise) {
  auto entries = parse_equivalents(text_or_nothing(equivalents_path(course, exercise)));
  std::erase_if(entries,
                [&](const auto& entry) { return !entry.first.starts_with(exercise.name + ": "); });
  return entries;
}

std::vector<std::string> faults_in_papers(const Course& course, const Exercise& exercise) {
  require_definition(exercise);
  std::vector<std::string> faults;
  if (exercise.title.empty() || exercise.hints.size() < 2 || exercise.hints.size() > 3) {
    faults.emplace_back("the definition needs a title, and two or three hints");
  }
  // It throws if the sample cannot be laid out.
  std::ignore = kind_of(exercise)->prepare(exercise.sample);

  std::vector<std::string> passages = exercise.kernels;
  passages.insert(passages.end(), {terms_of(exercise), "gpulab check " + exercise.name});
  require_passages(course.handout_path(exercise), passages, faults);

  if (const os::Path copy = course.stub_copy_path(exercise);
      std::filesystem::exists(copy) &&
      text_or_nothing(copy) != text_or_nothing(course.stub_path(exercise))) {
    faults.push_back(fmt::format("{} must be a copy of {}", os::display_path(copy),
                                 os::display_path(course.stub_path(exercise))));
  }

  const std::vector<os::Path> wrong = variants_of(course, exercise, "wrong");
  if (wrong.size() < 2) {
    faults.push_back(
        fmt::format("{} needs two variants or more, named {}.WHAT{}",
                    os::display_path(course.solution_path(exercise).replace_filename("wrong")),
                    exercise.name, exercise.form.extension));
  }
  std::vector<std::string> names{exercise.name};
  for (const os::Path& path : wrong) {
    names.push_back(path.filename());
  }
  require_passages(course.solution_path(exercise).replace_filename("README.md"), names, faults);

  const std::vector<Mutant> mutants = mutants_of(text_or_nothing(course.solution_path(exercise)));
  for (const auto& entry : equivalents_of(course, exercise)) {
    const bool exists = std::ranges::any_of(mutants, [&](const Mutant& mutant) {
      return entry.first == exercise.name + ": " + mutant.change;
    });
    if (!exists || entry.second.empty()) {
      faults.push_back(fmt::format("an equivalent mutant {}: {}",
                                   exists ? "has no reason" : "no longer exists", entry.first));
    }
  }
  return faults;
}

}  // namespace gpulab
