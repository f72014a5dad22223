#pragma once

#include <map>
#include <string>

namespace gpulab::sanitize {

/// What one call of clBuildProgram or clCompileProgram compiles.
struct Unit {
  std::string text{};
  std::string options{};
  /// The program's current folder at the time.
  std::string folder{};
  /// By the name that an #include gives.
  std::map<std::string, std::string> headers{};
};

/// The lines of a program are counted through all its files, so that one number names a place.
struct ListedFile {
  /// Empty for the text of a unit.
  std::string path{};
  std::string text{};
  int lines_before = 0;
};

}  // namespace gpulab::sanitize
