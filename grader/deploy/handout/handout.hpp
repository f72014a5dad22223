#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"

namespace gpulab {

/// What a run did. The paths start at the students' folder.
struct HandoutChanges {
  /// With those of earlier runs.
  std::size_t exercises = 0;
  std::vector<std::string> added;
  std::vector<std::string> updated;
  /// Unedited files that the kit no longer has, which would spoil the build.
  std::vector<std::string> removed;
  /// Edited files, whose original is as it was.
  std::vector<std::string> kept;
  /// Edited files, whose original has changed or gone since it was handed out.
  std::vector<std::string> kept_outdated;
};

/// Writes the students' tree in `folder`, or brings the one there up to date, along with the
/// exercises that it has already. It replaces or removes only what it wrote and nobody has edited.
/// A tree that was once given the workflows keeps them.
HandoutChanges write_handout(const Course& course, const Selection& selection,
                             const os::Path& folder, bool with_workflows = false);

}  // namespace gpulab
