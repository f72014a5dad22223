#pragma once

#include "sanitize/places.hpp"

namespace gpulab::sanitize {

/// From what a run has shown to words. Reads the program's files for their lines.
class Conclusion {
 public:
  /// `kernels` are those that the user has picked by name.
  Conclusion(const Observed& observed, const std::vector<std::string>& command,
             const std::vector<std::string>& kernels);

  [[nodiscard]] const Report& report() const { return report_; }
  [[nodiscard]] const HostLines& host_lines() const { return host_; }
  [[nodiscard]] const KernelLines& lines_of(const KernelRuns& kernel) const {
    return programs_.at(kernel.program.get());
  }

 private:
  void list_programs(const Observed& observed, const std::vector<std::string>& command);
  void note_unlaunched(const Observed& observed, const std::vector<std::string>& kernels);
  /// Joins it to one with the same cause, if there is one.
  void add(const Counted<Finding>& finding, const Lines& lines, const std::string& kernel = {});

  HostLines host_;
  std::map<const Listing*, KernelLines> programs_;
  Report report_;
  /// By its cause, a finding's place in the report.
  std::map<std::string, std::size_t> causes_;
};

}  // namespace gpulab::sanitize
