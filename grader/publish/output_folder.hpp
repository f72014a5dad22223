#pragma once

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

/// Replaces the exports of an output folder. They are written apart and then moved in, so that the
/// folder never has exports of two runs. It removes only files that it wrote and nobody changed.
class ExportUpdate {
 public:
  /// Finishes or drops what a killed run has left.
  explicit ExportUpdate(os::Path folder);
  ExportUpdate(const ExportUpdate&) = delete;
  ExportUpdate& operator=(const ExportUpdate&) = delete;
  ~ExportUpdate();

  /// Where the new exports go first.
  [[nodiscard]] os::Path draft() const;
  /// With `keep_earlier`, or if one would be lost, all earlier exports move to a folder that is
  /// named for `time`. Returns that folder, or nothing.
  os::Path finish(bool keep_earlier, const std::string& time);

 private:
  os::Path folder_;
};

/// Whether grading into the folder could write over this path.
bool is_an_export(const os::Path& path, const os::Path& folder);

}  // namespace gpulab
