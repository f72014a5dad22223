#include "course/installation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "course/definition_file.hpp"
#include "course/kit_files.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

bool is_tree(const os::Path& folder) {
  std::error_code unreadable;
  // Anybody can plant one in a folder like /tmp.
  return fs::is_directory(folder / "labs", unreadable) &&
         fs::is_regular_file(folder / "gpulab", unreadable) &&
         (fs::status(folder).permissions() & fs::perms::sticky_bit) == fs::perms::none;
}

/// Empty if there is none.
os::Path surrounding_tree() {
  std::error_code gone;
  os::Path folder = fs::current_path(gone);
  while (folder.has_relative_path() && !is_tree(folder)) {
    folder = folder.parent_path();
  }
  return folder.has_relative_path() ? folder : os::Path();
}

/// Git may have changed the line endings.
std::string text_to_compare(const os::Path& path) {
  return fs::is_regular_file(path) ? replace_all(os::read_file(path), "\r", "") : "";
}

/// The tree's sources that the installed kit lacks, or has otherwise. The definitions come first.
std::vector<std::string> differences_from(const os::Path& kit, const os::Path& tree) {
  std::set<os::Path> built_in;
  for (const DefinitionFile& file : definitions_in(tree)) {
    if (file.origin == Origin::built_in) {
      built_in.insert(os::Path(file.path()).parent_path());
    }
  }
  std::vector<os::Path> folders(built_in.begin(), built_in.end());
  folders.emplace_back("common");
  std::vector<std::string> differences;
  for (const os::Path& folder : folders) {
    for (const os::Path& path : kit_sources(tree, folder)) {
      if (text_to_compare(tree / path) != text_to_compare(kit / path)) {
        differences.push_back(path);
      }
    }
  }
  return differences;
}

bool is_for_definitions(const std::string& path) {
  return (path.starts_with("common/exercise/") && path.ends_with(".hpp")) ||
         path == "common/base/image/image.hpp";
}

/// The definitions are compiled into the program, and its workers must agree with the headers that
/// answers and the definitions of an exam are compiled against.
void require_same_course(const os::Path& kit, const os::Path& tree) {
  const std::vector<std::string> differences = differences_from(kit, tree);
  const bool is_exam = std::ranges::any_of(definitions_in(tree), [](const DefinitionFile& file) {
    return file.origin == Origin::sealed;
  });
  for (const std::string& path : differences) {
    if (path.starts_with("labs/") || contains(path, "/answer/") ||
        (is_exam && is_for_definitions(path))) {
      throw std::runtime_error(fmt::format(
          "the installed gpulab has another course than {}: {} differs\n"
          "Use ./gpulab there, which builds that tree's own, or get a handout and a package that "
          "belong together.",
          tree.string(), path));
    }
  }
  if (!differences.empty()) {
    fmt::print(stderr,
               "gpulab: note: the installed gpulab is another version than this tree's, so "
               "findings may differ\n");
  }
}

}  // namespace

os::Path installed_kit() {
  // The installation makes this link, which keeps the prefix free to move.
  std::error_code absent;
  return fs::canonical(os::Path(os::own_executable()).replace_filename("kit"), absent);
}

os::Path own_kit() {
  const os::Path kit = installed_kit();
  return kit.empty() ? os::Path(built_in_root) : kit;
}

Course nearest_course() {
  const os::Path kit = installed_kit();
  if (kit.empty()) {
    return Course::built_in();
  }
  const std::string named = os::environment_variable("GPULAB_ROOT");
  const os::Path tree =
      named.empty() ? surrounding_tree() : fs::weakly_canonical(fs::absolute(named));
  if (tree.empty()) {
    return {kit, built_in_definitions()};
  }
  std::vector<Definition> handed_out = built_in_definitions();
  std::erase_if(handed_out, [&](const Definition& definition) {
    return !fs::exists(tree / DefinitionFile{definition.lab, definition.name}.path());
  });
  require_same_course(kit, tree);
  if (definitions_in(tree).empty()) {
    throw std::runtime_error(
        fmt::format("{} holds no exercise's definition\nStart gpulab in a whole handout{}.",
                    tree.string(), named.empty() ? "" : ", or correct GPULAB_ROOT"));
  }
  return {tree, handed_out};
}

Course own_course() {
  const os::Path kit = installed_kit();
  if (kit.empty()) {
    return Course::built_in();
  }
  if (const os::Path tree = surrounding_tree();
      !tree.empty() && tree != kit && fs::exists(tree / "grader")) {
    fmt::print(stderr,
               "gpulab: note: this takes the installed course; ./gpulab takes the one in {}\n",
               tree.string());
  }
  return {kit, built_in_definitions()};
}

bool is_installed_kit(const Course& course) { return course.root() == installed_kit(); }

void require_handout(const Course& course) {
  if (is_installed_kit(course)) {
    throw std::runtime_error(
        "this folder is not in a handout\n"
        "Go into the one from your instructor, or write one: gpulab handout DIR");
  }
}

}  // namespace gpulab
