#pragma once

#include <optional>

#include "base/os/files.hpp"
#include "exercise/exercise.hpp"

namespace gpulab {

/// A definition in a tree. Its extension tells its origin: NAME.cpp is built in, NAME.own.cpp is a
/// source from an instructor's own folder, and NAME.so is sealed.
struct DefinitionFile {
  std::string lab;
  std::string name;
  Origin origin = Origin::built_in;

  /// Nothing if the path, from a tree's top, is not that of a definition.
  static std::optional<DefinitionFile> at(const os::Path& path);
  /// From a tree's top.
  [[nodiscard]] std::string path() const;
};

std::vector<DefinitionFile> definitions_in(const os::Path& tree);

}  // namespace gpulab
