#pragma once

#include <string>
#include <vector>

#include "course/definition_file.hpp"
#include "course/scheme.hpp"
#include "grader/deploy/handout/program_archive.hpp"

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
  /// Exercises of earlier runs that this course does not know or cannot load. Their files stay.
  std::vector<DefinitionFile> untouched;
};

struct HandoutOptions {
  /// What --course gives.
  std::optional<Scheme> scheme{};
  bool workflows = false;
  bool exam = false;
  std::optional<ProgramArchive> archive{};
};

/// Writes the students' tree in `folder`, or brings the one there up to date, along with the
/// exercises that it has already. It replaces or removes only what it wrote and nobody has edited.
/// A tree that was once given the workflows, an archive or a course's points keeps them. Of the
/// exercises that the course knows, an exam has only those of the last run.
HandoutChanges write_handout(const Course& course, const Selection& selection,
                             const os::Path& folder, const HandoutOptions& options = {});

}  // namespace gpulab
