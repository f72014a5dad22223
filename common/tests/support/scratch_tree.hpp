#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/os/process.hpp"
#include "base/os/scratch.hpp"

namespace gpulab::test {

using Environment = std::map<std::string, std::string>;

/// A right answer to vector_add, the one exercise that every tree has. Its store is on line 4.
extern const char* const right_vector_add;

/// A student's tree with untouched stubs, under a path with a space and an accent, and the real
/// program to run on it.
class ScratchTree {
 public:
  ScratchTree();

  [[nodiscard]] const os::Path& root() const { return root_; }
  /// Returns the file's full path.
  os::Path write(const os::Path& relative, std::string_view content) const;

  [[nodiscard]] os::ProcessRequest request(std::vector<std::string> arguments,
                                           Environment environment = {}) const;
  [[nodiscard]] os::ProcessResult run(std::vector<std::string> arguments,
                                      Environment environment = {}) const;

 private:
  os::ScratchFolder folder_;
  os::Path root_;
};

}  // namespace gpulab::test
