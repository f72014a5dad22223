#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/os/files.hpp"
#include "course/definitions.hpp"
#include "course/source/source.hpp"

namespace gpulab {

using Selection = std::vector<const Exercise*>;

/// Throws, naming them, if the selector is the number or the topic of several of these labs.
void require_one_lab(const std::set<std::string>& labs, const std::string& selector);

/// What a definition lacks, or nothing.
std::string lack_in_definition(const Exercise& exercise);

/// The exercises in their order, and the tree that holds their files.
class Course {
 public:
  /// Throws, naming the exercise, if a definition is incomplete.
  Course(os::Path root, const std::vector<Definition>& definitions);

  /// The course that this program was built with, in GPULAB_ROOT or else where it was built.
  static Course built_in();

  /// Names the folder with an instructor's own labs, and reads the headers in its kernels/.
  void use_own_folder(os::Path folder);
  /// Adds exercises that are not built in. Each takes the place of an exercise with its name, and
  /// one from the own folder also takes the place of the tree's lab with its lab's name.
  /// Returns the names of the exercises that have lost their place.
  std::vector<std::string> take_in(std::vector<Exercise> added);

  [[nodiscard]] const os::Path& root() const { return root_; }
  /// Empty if there is none.
  [[nodiscard]] const os::Path& own_folder() const { return own_folder_; }
  [[nodiscard]] const std::vector<Exercise>& exercises() const { return exercises_; }
  [[nodiscard]] const Exercise* find(std::string_view name) const;

  /// A selector is an exercise, a lab or a stub's path, and none means all.
  /// Throws with a suggestion for one that matches nothing.
  [[nodiscard]] Selection select(const std::vector<std::string>& selectors) const;
  [[nodiscard]] const Exercise& select_one(const std::string& selector) const;
  /// Whether the selector is this exercise alone, and not its lab.
  [[nodiscard]] bool is_own_name(const Exercise& exercise, const std::string& selector) const;

  [[nodiscard]] os::Path stub_path(const Exercise& exercise) const;
  /// A copy that students leave alone, for `gpulab reset`.
  [[nodiscard]] os::Path stub_copy_path(const Exercise& exercise) const;
  [[nodiscard]] os::Path solution_path(const Exercise& exercise) const;
  [[nodiscard]] os::Path handout_path(const Exercise& exercise) const;
  [[nodiscard]] os::Path definition_path(const Exercise& exercise) const;

  [[nodiscard]] const Headers& headers() const { return headers_; }
  /// Findings name the file as `shown_as`, or else as a user would type it.
  [[nodiscard]] Source load(const os::Path& path, std::string shown_as = {}) const;

 private:
  [[nodiscard]] bool leads_to(const std::string& selector, const os::Path& place) const;
  [[nodiscard]] bool matches(const Exercise& exercise, const std::string& selector) const;
  [[nodiscard]] std::string complaint_about(const std::string& selector) const;
  [[nodiscard]] os::Path home_of(const Exercise& exercise) const;
  void read_faulty_stub(Exercise& exercise) const;
  void put_in_order();
  void read_headers(const os::Path& home);

  os::Path root_;
  os::Path own_folder_;
  std::vector<Exercise> exercises_;
  Headers headers_;
};

/// Throws, with the compiler's messages, if the exercise's definition could not be loaded.
void require_definition(const Exercise& exercise);

}  // namespace gpulab
