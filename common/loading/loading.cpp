#include "loading/loading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/os/parallel.hpp"
#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "check/kinds.hpp"
#include "course/definition_file.hpp"
#include "loading/library.hpp"

namespace gpulab {
namespace {

/// All that is known of an exercise before its definition is loaded.
Exercise outline_of(const Course& course, const DefinitionFile& file, const os::Path& own_folder) {
  Exercise outline{.title = "(its definition could not be loaded)",
                   .name = file.name,
                   .lab = file.lab,
                   .root = course.root(),
                   .own_folder = own_folder,
                   .origin = own_folder.empty() ? file.origin : Origin::source};
  if (std::filesystem::exists(course.stub_path(outline).replace_extension(".cpp"))) {
    outline.form.extension = ".cpp";
  }
  return outline;
}

Exercise loaded(const Course& course, const Exercise& outline) {
  Exercise exercise = outline.origin == Origin::sealed
                          ? define_from_library(course.definition_path(outline))
                          : define_from_source(course, outline);
  if (const std::string lack = lack_in_definition(exercise); !lack.empty()) {
    throw std::runtime_error(lack);
  }
  exercise.name = outline.name;
  exercise.lab = outline.lab;
  exercise.root = outline.root;
  exercise.own_folder = outline.own_folder;
  exercise.origin = outline.origin;
  exercise.form = kind_of(exercise)->form();

  std::vector<os::Path> further;
  if (outline.origin == Origin::sealed) {
    further.push_back(course.definition_path(outline));
  }
  if (exercise.host) {
    further.push_back(os::Path(outline.home()) / "kernels" / exercise.host->kernel_file);
  }
  for (const os::Path& path : further) {
    if (std::filesystem::is_regular_file(path)) {
      exercise.revision = fingerprint(std::to_string(exercise.revision) + os::read_file(path));
    }
  }
  return exercise;
}

/// Some submissions arrive with no folders, so a name must be enough to tell the exercise.
void add_outline(std::vector<Exercise>& outlines, Exercise outline) {
  const auto other = std::ranges::find(outlines, outline.name, &Exercise::name);
  if (other == outlines.end()) {
    outlines.push_back(std::move(outline));
  } else {
    other->fault = fmt::format("both labs/{} and labs/{} define it\nRename one of the two.",
                               other->lab, outline.lab);
  }
}

/// Those of the tree if `own_folder` is empty.
std::vector<Exercise> exercises_in(const Course& course, const os::Path& own_folder) {
  std::vector<Exercise> exercises;
  for (const DefinitionFile& file :
       definitions_in(own_folder.empty() ? course.root() : own_folder)) {
    if ((file.origin == Origin::built_in) != own_folder.empty()) {
      add_outline(exercises, outline_of(course, file, own_folder));
    }
  }
  os::for_each_index(exercises.size(), os::core_count(), [&](std::size_t index) {
    Exercise& exercise = exercises[index];
    try {
      exercise = exercise.fault.empty() ? loaded(course, exercise) : exercise;
    } catch (const std::exception& error) {
      exercise.fault = error.what();
    }
  });
  return exercises;
}

void note_unfit_names(const os::Path& own_folder, std::vector<std::string>& notes) {
  for (const os::Path& lab : os::list_folder(own_folder / "labs")) {
    for (const os::Path& path : os::list_folder(lab / "definition")) {
      const auto file = DefinitionFile::at(path.lexically_relative(own_folder));
      if (path.extension() == ".cpp" && !path.filename().string().starts_with('.') &&
          (!file || file->origin != Origin::built_in)) {
        notes.push_back(os::display_path(path) +
                        " is left out: a definition is labs/NN-topic/definition/name.cpp, in small "
                        "letters and digits");
      }
    }
  }
}

}  // namespace

std::vector<std::string> load_definitions(Course& course, const os::Path& own_folder) {
  std::vector<std::string> notes;
  course.take_in(exercises_in(course, {}));
  if (!own_folder.empty()) {
    course.use_own_folder(own_folder);
    note_unfit_names(own_folder, notes);
    const std::vector<std::string> replaced = course.take_in(exercises_in(course, own_folder));
    if (!replaced.empty()) {
      notes.push_back(
          fmt::format("your labs take the place of the kit's {}, as they have the same "
                      "name or the same lab",
                      join_in_words(replaced)));
    }
  }
  return notes;
}

}  // namespace gpulab
