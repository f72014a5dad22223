#include "grader/deploy/handout/handout.hpp"

#include <fmt/core.h>

#include <algorithm>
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
  os::require_writable_folder(top);
}

class TreeUpdate {
 public:
  explicit TreeUpdate(os::Path top) : top_(std::move(top)), earlier_(read_ledger(top_)) {}

  [[nodiscard]] bool was_handed_out(const std::string& path) const {
    return earlier_.contains(path);
  }

  HandoutChanges apply(const Tree& tree) {
    for (const auto& [path, file] : tree) {
      deliver(path, file);
    }
    for (const auto& [path, print] : earlier_) {
      if (!tree.contains(path)) {
        withdraw(path, print);
      }
    }
    write_ledger(top_, ledger_);
    return changes_;
  }

 private:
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
                             const os::Path& folder, bool with_workflows) {
  const os::Path top = std::filesystem::weakly_canonical(std::filesystem::absolute(folder));
  TreeUpdate update(top);
  Selection so_far;
  for (const Exercise& exercise : course.exercises()) {
    if (std::find(selection.begin(), selection.end(), &exercise) != selection.end() ||
        update.was_handed_out(definition_in_tree(exercise))) {
      so_far.push_back(&exercise);
    }
  }
  Tree tree = students_tree(course, so_far);
  if (with_workflows || update.was_handed_out(self_check_in_tree)) {
    tree.merge(workflow_files(course));
  }
  require_students_folder(course, top);
  HandoutChanges changes = update.apply(tree);
  changes.exercises = so_far.size();
  return changes;
}

}  // namespace gpulab
