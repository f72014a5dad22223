#pragma once

#include <set>

#include "base/os/descriptor.hpp"
#include "base/os/files.hpp"

namespace gpulab {

/// While it lives no other run writes exports in the folder, so they all come from one run.
/// It waits for its turn, and goes with its process, however that ends.
class ExportLock {
 public:
  explicit ExportLock(const os::Path& folder);

 private:
  os::Descriptor file_;
};

/// Removes the feedback of all but these students, and what a killed run left half written.
/// Files that grading did not write stay.
void remove_other_feedback(const os::Path& folder, const std::set<std::string>& ids);

}  // namespace gpulab
