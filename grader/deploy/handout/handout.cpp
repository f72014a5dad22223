#include "grader/deploy/handout/handout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <stdexcept>

#include "exercise/random.hpp"
#include "grader/deploy/handout/students_tree.hpp"
#include "grader/deploy/handout/workflows.hpp"

namespace gpulab {
namespace {

/// The fingerprint that each file had when it was handed out. It tells an edit from an old version.
using Ledger = std::map<std::string, std::uint64_t>;

/// Outside .gpulab/, so that it travels with the tree through git.
constexpr const char* ledger_name = ".gpulab-handout";

Ledger read_ledger(const os::Path& top) {
  Ledger ledger;
  if (std::filesystem::exists(top / ledger_name)) {
    std::istringstream lines(os::read_file(top / ledger_name));
    std::uint64_t print = 0;
    for (std::string path; lines >> print >> std::ws && std::getline(lines, path);) {
      ledger[path] = print;
    }
  }
  return ledger;
}

void write_ledger(const os::Path& top, const Ledger& ledger) {
  std::string text;
  for (const auto& [path, print] : ledger) {
    text += fmt::format("{} {}\n", print, path);
  }
  // It would be written through a link.
  if (std::filesystem::is_symlink(top / ledger_name)) {
    std::filesystem::remove(top / ledger_name);
  }
  os::write_file(top / ledger_name, text);
}

void require_students_folder(const Course& course, const os::Path& top) {
  for (const char* name : {"grader", "solutions"}) {
    if (std::filesystem::exists(top / name)) {
      throw std::runtime_error(fmt::format(
          "{} holds {}/, which students must not get: give another folder", top.string(), name));
    }
  }
  for (const char* name : {"common", "docs", "grader", "kernels", "labs", "solutions"}) {
    if (os::lies_within(top, course.root() / name)) {
      throw std::runtime_error(
          fmt::format("{} lies in the kit's own {}/: give another folder", top.string(), name));
    }
  }
  for (const char* name : {"kernels", "labs", "solutions"}) {
    if (!course.own_folder().empty() && os::lies_within(top, course.own_folder() / name)) {
      throw std::runtime_error(
          fmt::format("{} lies in your own {}/: give another folder", top.string(), name));
    }
  }
  if (top == course.own_folder()) {
    throw std::runtime_error(top.string() + " holds your own labs: give another folder");
  }
  os::require_writable_folder(top);
}

/// An exam must not lie beside readable definitions, nor get them by a forgotten option.
void require_same_use(const os::Path& top, bool exam) {
  for (const DefinitionFile& file : definitions_in(top)) {
    if (exam && file.origin != Origin::sealed) {
      throw std::runtime_error(fmt::format(
          "{} holds a handout with hints and references\nWrite the exam in a new folder.",
          top.string()));
    }
    if (!exam && file.origin == Origin::sealed) {
      throw std::runtime_error(fmt::format(
          "{} holds an exam\nAdd --exam to bring it up to date, or give another folder.",
          top.string()));
    }
  }
}

/// A lab of the same name may be a colleague's own version of it.
bool can_renew(const Course& course, const DefinitionFile& file) {
  const Exercise* exercise = course.find(file.name);
  return exercise != nullptr && exercise->fault.empty() &&
         !(file.origin == Origin::source && exercise->origin == Origin::built_in);
}

/// The rules come from the newest course file. An exercise keeps its points until a run names it.
std::optional<Scheme> scheme_for(const Course& course, const os::Path& top,
                                 const Selection& selection, const HandoutOptions& options) {
  if (!std::filesystem::exists(top / tree_course_file)) {
    return options.scheme;
  }
  // The file names whatever was handed out, which this course may not know.
  std::vector<Exercise> strangers;
  for (const auto& [path, print] : read_ledger(top)) {
    if (const auto file = DefinitionFile::at(path); file && course.find(file->name) == nullptr) {
      strangers.push_back({.name = file->name, .lab = "00-"});
    }
  }
  Course with_strangers = course;
  with_strangers.take_in(std::move(strangers));
  Scheme earlier = read_course_file(with_strangers, top / tree_course_file);
  if (!options.scheme) {
    return earlier;
  }
  Scheme scheme = *options.scheme;
  for (const Exercise* exercise : selection) {
    earlier.points.erase(exercise->name);
  }
  scheme.points.merge(earlier.points);
  return scheme;
}

class TreeUpdate {
 public:
  explicit TreeUpdate(os::Path top) : top_(std::move(top)), earlier_(read_ledger(top_)) {}

  [[nodiscard]] bool was_handed_out(const std::string& path) const {
    return earlier_.contains(path);
  }

  [[nodiscard]] std::vector<DefinitionFile> handed_out() const {
    std::vector<DefinitionFile> files;
    for (const auto& [path, print] : earlier_) {
      if (auto file = DefinitionFile::at(path)) {
        files.push_back(std::move(*file));
      }
    }
    return files;
  }

  HandoutChanges apply(Tree tree, const std::vector<DefinitionFile>& untouched) {
    // The page of their lab has their text.
    for (const DefinitionFile& file : untouched) {
      const std::string page = "labs/" + file.lab + "/README.md";
      if (was_handed_out(page) && std::filesystem::exists(top_ / page)) {
        tree.erase(page);
      }
    }
    for (const auto& [path, file] : tree) {
      deliver(path, file);
    }
    for (const auto& [path, print] : earlier_) {
      if (tree.contains(path)) {
        continue;
      }
      if (is_program_archive(path) || may_be_needed(path, untouched)) {
        ledger_[path] = print;
      } else {
        withdraw(path, print);
      }
    }
    write_ledger(top_, ledger_);
    return changes_;
  }

 private:
  /// Such an exercise may need all in kernels/, and all in its lab but the other exercises' files.
  static bool may_be_needed(const std::string& path, const std::vector<DefinitionFile>& untouched) {
    const os::Path file(path);
    const std::string name = file.filename().string().substr(0, file.filename().string().find('.'));
    const bool is_of_another =
        std::set<os::Path>{".cl", ".cpp", ".so", ".stub"}.contains(file.extension()) &&
        std::ranges::count(untouched, name, &DefinitionFile::name) == 0;
    return std::ranges::any_of(untouched, [&](const DefinitionFile& exercise) {
      return path.starts_with("kernels/") ||
             (path.starts_with("labs/" + exercise.lab + "/") && !is_of_another);
    });
  }

  /// No link and no ".." takes the path elsewhere.
  [[nodiscard]] bool is_direct(const std::string& path) const {
    return os::Path(path).is_relative() && !std::filesystem::is_symlink(top_ / path) &&
           std::filesystem::weakly_canonical(top_ / path) == top_ / path;
  }

  [[nodiscard]] bool holds(const std::string& path, std::uint64_t print) const {
    return is_direct(path) && std::filesystem::is_regular_file(top_ / path) &&
           fingerprint(os::read_file(top_ / path)) == print;
  }

  void deliver(const std::string& path, const TreeFile& file) {
    const std::uint64_t print = fingerprint(file.content);
    ledger_[path] = print;
    if (!holds(path, print)) {
      const bool absent = is_direct(path) && !std::filesystem::exists(top_ / path);
      const std::uint64_t original = was_handed_out(path) ? earlier_.at(path) : print;
      if (!absent && !holds(path, original)) {
        (original == print ? changes_.kept : changes_.kept_outdated).push_back(path);
        ledger_[path] = original;
        return;
      }
      os::write_file(top_ / path, file.content);
      (absent ? changes_.added : changes_.updated).push_back(path);
    }
    if (file.executable) {
      using std::filesystem::perms;
      permissions(top_ / path, perms::owner_exec | perms::group_exec | perms::others_exec,
                  std::filesystem::perm_options::add);
    }
  }

  void withdraw(const std::string& path, std::uint64_t print) {
    if (holds(path, print)) {
      std::filesystem::remove(top_ / path);
      changes_.removed.push_back(path);
    } else if (is_direct(path) && std::filesystem::exists(top_ / path)) {
      changes_.kept_outdated.push_back(path);
      ledger_[path] = print;
    }
  }

  os::Path top_;
  Ledger earlier_;
  Ledger ledger_;
  HandoutChanges changes_;
};

}  // namespace

HandoutChanges write_handout(const Course& course, const Selection& selection,
                             const os::Path& folder, const HandoutOptions& options) {
  const os::Path top = std::filesystem::weakly_canonical(std::filesystem::absolute(folder));
  TreeUpdate update(top);
  TreeOptions wanted{scheme_for(course, top, selection, options), options.exam};
  std::set<std::string> names;
  for (const Exercise* exercise : selection) {
    names.insert(exercise->name);
  }
  for (const DefinitionFile& file : update.handed_out()) {
    if (can_renew(course, file) && !options.exam) {
      names.insert(file.name);
    } else if (!can_renew(course, file) && std::filesystem::exists(top / file.path())) {
      wanted.untouched.push_back(file);
    }
  }
  Selection so_far;
  for (const Exercise& exercise : course.exercises()) {
    if (names.contains(exercise.name) &&
        std::ranges::count(wanted.untouched, exercise.name, &DefinitionFile::name) == 0) {
      so_far.push_back(&exercise);
    }
  }
  Tree tree = students_tree(course, so_far, wanted);
  if (options.workflows || update.was_handed_out(self_check_in_tree)) {
    tree.merge(workflow_files(course));
  }
  tree.merge(editor_files(course));
  if (options.archive) {
    tree[options.archive->name].content = options.archive->bytes;
  }
  require_students_folder(course, top);
  require_same_use(top, options.exam);
  HandoutChanges changes = update.apply(std::move(tree), wanted.untouched);
  changes.exercises = so_far.size() + wanted.untouched.size();
  changes.untouched = wanted.untouched;
  return changes;
}

}  // namespace gpulab
