#pragma once

#include <string>

#include "course/course.hpp"

namespace gpulab {

/// The kit as make-archive packs it.
struct ProgramArchive {
  /// "gpulab-x86_64.tar.gz", by which the launcher finds it.
  std::string name;
  std::string bytes;
};

bool is_program_archive(const std::string& path_in_tree);

/// Throws unless the file is such an archive, and was made from the sources of this course's kit.
ProgramArchive read_program_archive(const Course& course, const os::Path& file);

}  // namespace gpulab
