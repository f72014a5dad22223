#pragma once

#include <optional>

#include "base/os/files.hpp"
#include "judge/result.hpp"

namespace gpulab {

/// One device's finished checks, a file to each. Any number of threads, processes and machines may
/// use one folder at once, and the folders of several may be copied together.
class ResultStore {
 public:
  /// `device` is a digest.
  ResultStore(os::Path folder, std::string device)
      : folder_(std::move(folder)), device_(std::move(device)) {}

  [[nodiscard]] const os::Path& folder() const { return folder_; }
  /// Nothing if the record is absent, damaged or of another format. The result has no path.
  [[nodiscard]] std::optional<Result> find(const std::string& key) const;
  /// An unchecked result is not kept. Throws `std::system_error` if the record cannot be written.
  void keep(const std::string& key, const Result& result) const;

 private:
  [[nodiscard]] os::Path path_of(const std::string& key) const;
  [[nodiscard]] std::string heading_of(const std::string& key, std::string_view body) const;

  os::Path folder_;
  std::string device_;
};

}  // namespace gpulab
