#pragma once

#include "check/checker.hpp"
#include "cli/command.hpp"

// Options that several commands share.

namespace gpulab {

/// How kernels are run.
struct RunOptions {
  std::string device;
  std::uint64_t seed = default_seed;
  bool outputs_only = false;

  /// The command's own options, and then these.
  std::vector<Option> after(std::vector<Option> own);
  /// Opens the device. Where none works the simulator works alone, and standard error says why.
  [[nodiscard]] CheckSettings settings() const;
  /// Throws if there is no device. `needer` is the command or option that the message names.
  [[nodiscard]] CheckSettings settings_with_device(std::string_view needer) const;
};

/// Whose answer is meant: the student's, another file, or the reference solution.
struct AnswerOptions {
  std::string file;
  bool solution = false;

  std::vector<Option> after(std::vector<Option> own);
  /// Throws if a file that was asked for is not there. The student's own may be missing.
  [[nodiscard]] os::Path path_for(const Course& course, const Exercise& exercise) const;
  /// Throws if that one is missing too.
  [[nodiscard]] os::Path existing_path_for(const Course& course, const Exercise& exercise) const;
};

/// The exercise that is selected, or else the one that the file is named after.
const Exercise& exercise_for_file(const Course& course, const std::vector<std::string>& selectors,
                                  const std::string& file, std::string_view command);

/// The value of --output as a full path. Throws if it cannot be meant for a web page.
os::Path page_to_write(const std::string& wish);
void require_other_than_answer(const os::Path& page, const os::Path& answer);

Option selectors_option(std::vector<std::string>& selectors);
Option exercise_option(std::string& selector);
Option device_option(std::string& device);
Option seed_option(std::uint64_t& seed);
Option gpu_option(std::string& file);
Option course_option(std::string& file);
/// For a command that takes nothing from the course file but its key `labs`.
Option own_labs_course_option(std::string& file);
Option jobs_option(std::uint64_t& jobs);
/// One for each core unless a number was given.
unsigned job_count(std::uint64_t jobs);

}  // namespace gpulab
