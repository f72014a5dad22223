#include "course/course.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "course/definition_file.hpp"

namespace gpulab {
namespace {

/// A lab "07-reduce" also answers to "07", "7" and "reduce".
std::vector<std::string> names_of_lab(const std::string& lab) {
  return {lab, lab.substr(3), lab.substr(0, 2), std::to_string(std::stoi(lab))};
}

bool same_file(const os::Path& left, const os::Path& right) {
  std::error_code absent;
  return std::filesystem::equivalent(left, right, absent);
}

}  // namespace

void require_one_lab(const std::set<std::string>& labs, const std::string& selector) {
  std::vector<std::string> fitting;
  std::ranges::copy_if(labs, std::back_inserter(fitting), [&](const std::string& lab) {
    return std::ranges::count(names_of_lab(lab), selector) > 0;
  });
  if (fitting.size() > 1) {
    throw std::runtime_error(
        fmt::format("\"{}\" fits more than one lab: {}\nGive the whole name of the one you mean.",
                    selector, join_in_words(fitting)));
  }
}

std::string lack_in_definition(const Exercise& exercise) {
  if (exercise.kernels.empty() || exercise.cases == nullptr || exercise.prepare == nullptr) {
    return "it needs kernels, cases and prepare";
  }
  return exercise.planted == Planted::slow && !exercise.budget ? "a slow stub needs a budget" : "";
}

Course::Course(os::Path root, const std::vector<Definition>& definitions) : root_(std::move(root)) {
  for (const Definition& definition : definitions) {
    Exercise exercise = definition.define();
    exercise.name = definition.name;
    exercise.lab = definition.lab;
    exercise.root = root_;
    if (const std::string lack = lack_in_definition(exercise); !lack.empty()) {
      throw std::runtime_error(
          fmt::format("the definition of {} is at fault: {}", exercise.name, lack));
    }
    read_faulty_stub(exercise);
    exercises_.push_back(std::move(exercise));
  }
  put_in_order();
  read_headers(root_);
}

void Course::read_faulty_stub(Exercise& exercise) const {
  if (exercise.is_repair() && std::filesystem::is_regular_file(stub_copy_path(exercise))) {
    exercise.faulty_stub = load(stub_copy_path(exercise)).text;
  }
}

void Course::put_in_order() {
  std::sort(exercises_.begin(), exercises_.end(), [](const Exercise& left, const Exercise& right) {
    return std::tuple(left.lab, left.step, !left.is_warm_up, left.name) <
           std::tuple(right.lab, right.step, !right.is_warm_up, right.name);
  });
}

void Course::read_headers(const os::Path& home) {
  for (const os::Path& path : os::list_folder(home / "kernels")) {
    if (path.extension() == ".h") {
      headers_[path.filename()] = os::read_file(path);
    }
  }
}

void Course::use_own_folder(os::Path folder) {
  own_folder_ = std::move(folder);
  read_headers(own_folder_);
}

std::vector<std::string> Course::take_in(std::vector<Exercise> added) {
  std::vector<std::string> replaced;
  std::erase_if(exercises_, [&](const Exercise& old) {
    const bool gives_way = std::ranges::any_of(added, [&](const Exercise& exercise) {
      return exercise.name == old.name ||
             (exercise.lab == old.lab && exercise.own_folder != old.own_folder);
    });
    if (gives_way) {
      replaced.push_back(old.name);
    }
    return gives_way;
  });
  for (Exercise& exercise : added) {
    exercise.root = root_;
    read_faulty_stub(exercise);
    exercises_.push_back(std::move(exercise));
  }
  put_in_order();
  return replaced;
}

Course Course::built_in() {
  const std::string moved = os::environment_variable("GPULAB_ROOT");
  const os::Path root = moved.empty() ? os::Path(built_in_root) : std::filesystem::absolute(moved);
  if (!std::filesystem::is_directory(root / "labs")) {
    throw std::runtime_error(
        fmt::format("{} has no labs folder\nIf the course has moved, start it through ./gpulab or "
                    "set GPULAB_ROOT.",
                    root.string()));
  }
  return {root, built_in_definitions()};
}

const Exercise* Course::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      exercises_, [&](const Exercise& exercise) { return exercise.name == name; });
  return found == exercises_.end() ? nullptr : &*found;
}

bool Course::leads_to(const std::string& selector, const os::Path& place) const {
  return same_file(selector, place) || (!selector.empty() && same_file(root_ / selector, place));
}

bool Course::is_own_name(const Exercise& exercise, const std::string& selector) const {
  return selector == exercise.name || selector == exercise.file_name() ||
         leads_to(selector, stub_path(exercise));
}

bool Course::matches(const Exercise& exercise, const std::string& selector) const {
  const std::vector<std::string> lab_names = names_of_lab(exercise.lab);
  return is_own_name(exercise, selector) ||
         std::find(lab_names.begin(), lab_names.end(), selector) != lab_names.end() ||
         leads_to(selector, stub_path(exercise).parent_path());
}

std::string Course::complaint_about(const std::string& selector) const {
  if (std::filesystem::is_regular_file(selector)) {
    return fmt::format(
        "{0} is not one of the files under labs/\nTo check it, give it as --file {0}", selector);
  }
  std::vector<std::string> names;
  for (const Exercise& exercise : exercises_) {
    names.insert(names.end(), {exercise.name, exercise.lab, exercise.lab.substr(3)});
  }
  const std::string suggestion = closest(os::Path(selector).stem().string(), names);
  return fmt::format(
      "there is no exercise or lab \"{}\"\n{}", selector,
      suggestion.empty() ? "\"gpulab list\" shows them all." : "Did you mean " + suggestion + "?");
}

Selection Course::select(const std::vector<std::string>& selectors) const {
  std::set<std::string> labs;
  std::ranges::transform(exercises_, std::inserter(labs, labs.end()), &Exercise::lab);
  for (const std::string& selector : selectors) {
    require_one_lab(labs, selector);
    if (std::ranges::none_of(
            exercises_, [&](const Exercise& exercise) { return matches(exercise, selector); })) {
      throw std::runtime_error(complaint_about(selector));
    }
  }
  Selection selection;
  for (const Exercise& exercise : exercises_) {
    if (selectors.empty() || std::ranges::any_of(selectors, [&](const auto& selector) {
          return matches(exercise, selector);
        })) {
      selection.push_back(&exercise);
    }
  }
  return selection;
}

const Exercise& Course::select_one(const std::string& selector) const {
  const Selection selection = select({selector});
  if (selection.size() > 1) {
    std::vector<std::string> names;
    for (const Exercise* exercise : selection) {
      names.push_back(exercise->name);
    }
    throw std::runtime_error(
        fmt::format("{} is a lab. Name one of its exercises: {}", selector, join(names, ", ")));
  }
  require_definition(*selection.front());
  return *selection.front();
}

os::Path Course::home_of(const Exercise& exercise) const {
  return exercise.own_folder.empty() ? root_ : os::Path(exercise.own_folder);
}

os::Path Course::stub_path(const Exercise& exercise) const {
  return home_of(exercise) / "labs" / exercise.lab / exercise.file_name();
}

os::Path Course::stub_copy_path(const Exercise& exercise) const {
  return home_of(exercise) / "labs" / exercise.lab / "definition" / (exercise.name + ".stub");
}

os::Path Course::solution_path(const Exercise& exercise) const {
  return home_of(exercise) / "solutions" / exercise.lab / exercise.file_name();
}

os::Path Course::handout_path(const Exercise& exercise) const {
  return home_of(exercise) / "labs" / exercise.lab / "README.md";
}

os::Path Course::definition_path(const Exercise& exercise) const {
  // An own folder names its files as the kit does.
  const Origin naming = exercise.own_folder.empty() ? exercise.origin : Origin::built_in;
  return home_of(exercise) / DefinitionFile{exercise.lab, exercise.name, naming}.path();
}

Source Course::load(const os::Path& path, std::string shown_as) const {
  return make_source(shown_as.empty() ? os::display_path(path) : std::move(shown_as),
                     os::read_file(path, most_source_bytes + 1), headers_);
}

void require_definition(const Exercise& exercise) {
  if (!exercise.fault.empty()) {
    throw std::runtime_error(
        fmt::format("the definition of {} is at fault: {}", exercise.name, exercise.fault));
  }
}

}  // namespace gpulab
