#include "grader/authoring/scaffold.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "base/text/text.hpp"
#include "course/installation.hpp"
#include "grader/authoring/new_names.hpp"
#include "report/terms.hpp"

namespace gpulab {
namespace {

struct Draft {
  os::Path path;
  std::string content;
  /// What a README held before.
  std::optional<std::string> earlier{};
};

/// A handout ends with its questions, so a new exercise goes before them.
std::string with_section(const std::string& readme, const std::string& section) {
  const std::size_t last = readme.rfind("\n## ");
  if (last != std::string::npos) {
    const std::string heading = lower_case(readme.substr(last, readme.find('\n', last + 1) - last));
    if (!contains(heading, "`") &&
        (contains(heading, "predict") || contains(heading, "question"))) {
      return readme.substr(0, last + 1) + section + readme.substr(last);
    }
  }
  return readme + (readme.ends_with('\n') ? "\n" : "\n\n") + section;
}

int next_step(const Course& course, const std::string& lab) {
  int last = 0;
  for (const Exercise& exercise : course.exercises()) {
    last = exercise.lab == lab ? std::max(last, exercise.step) : last;
  }
  return last + 1;
}

std::vector<Draft> draft_exercise(const Course& course, const std::string& lab,
                                  const std::string& name) {
  const auto pattern = [&](const std::string& file) {
    std::string text = os::read_file(own_kit() / "grader/authoring/scaffold" / file);
    text = replace_all(text, "new_exercise", name);
    text = replace_all(text, ".step = 1", fmt::format(".step = {}", next_step(course, lab)));
    text = replace_all(text, "@LAB@", lab);
    return replace_all(text, "@TERMS@", terms_of(Exercise{}));
  };
  const auto fresh = [&](const os::Path& path, const std::string& file) {
    if (std::filesystem::exists(std::filesystem::symlink_status(path))) {
      throw std::runtime_error(
          fmt::format("{} is there already\nMove it away, or give {} another name.",
                      os::display_path(path), name));
    }
    return Draft{path, pattern(file)};
  };
  const auto readme = [&](const os::Path& folder, const std::string& kind) {
    Draft draft{folder / "README.md", {}};
    if (std::filesystem::exists(draft.path)) {
      draft.earlier = os::read_file(draft.path);
    }
    draft.content = with_section(draft.earlier.value_or(pattern(kind + "-opening.md")),
                                 pattern(kind + "-section.md"));
    return draft;
  };

  const os::Path& home = course.own_folder().empty() ? course.root() : course.own_folder();
  const os::Path labs = home / "labs" / lab;
  const os::Path solutions = home / "solutions" / lab;
  return {fresh(labs / "definition" / (name + ".cpp"), "definition.cpp"),
          fresh(labs / (name + ".cl"), "stub.cl"),
          readme(labs, "handout"),
          fresh(solutions / (name + ".cl"), "solution.cl"),
          fresh(solutions / "wrong" / (name + ".no-guard.cl"), "no-guard.cl"),
          fresh(solutions / "wrong" / (name + ".adds-first.cl"), "adds-first.cl"),
          fresh(solutions / "wrong" / (name + ".serial.cl"), "serial.cl"),
          readme(solutions, "notes")};
}

void take_back(const Draft& draft) {
  if (draft.earlier) {
    os::write_file(draft.path, *draft.earlier);
  } else {
    std::filesystem::remove(draft.path);
  }
}

}  // namespace

std::vector<ScaffoldedFile> scaffold_exercise(const Course& course, const std::string& lab,
                                              const std::string& name) {
  const std::string folder = lab_folder_for(course, lab);
  if (!course.own_folder().empty() && std::filesystem::exists(course.root() / "labs" / folder) &&
      !std::filesystem::exists(course.own_folder() / "labs" / folder)) {
    throw std::runtime_error(
        fmt::format("{} is one of the kit's labs, and your own folder holds whole labs\n"
                    "Give the exercise a lab of your own, with a free number, such as 12-extras.",
                    folder));
  }
  require_free_name(course, folder, name);
  const std::vector<Draft> drafts = draft_exercise(course, folder, name);

  std::vector<ScaffoldedFile> written;
  try {
    for (const Draft& draft : drafts) {
      os::write_file(draft.path, draft.content);
      written.push_back({draft.path, draft.earlier.has_value()});
    }
  } catch (const std::system_error&) {
    // Half an exercise would stand in the way of the next try.
    std::for_each_n(drafts.begin(), written.size(), take_back);
    throw;
  }
  return written;
}

}  // namespace gpulab
