#pragma once

#include "check/kernel/kernel_kind.hpp"

namespace gpulab::launch {

/// The answer holds kernels of its own choice, and C++ that plans their launches.
class LaunchKind final : public KernelKind {
 public:
  using KernelKind::KernelKind;

  [[nodiscard]] Verdict check(const CheckRequest& request) const override;
  [[nodiscard]] Planner planner(const Source& source) const override;
  [[nodiscard]] std::vector<LazyAnswer> lazy_answers() const override;
  [[nodiscard]] std::vector<KernelInfo> signatures() const override;

  // launch_findings.cpp has these.
  [[nodiscard]] std::vector<KernelInfo> named_kernels(const Build& build) const override;
  [[nodiscard]] std::vector<Finding> misfits(const Evidence& evidence,
                                             const Build& build) const override;
  /// On a CPU a chunk for each of a few work-items may be the best plan.
  [[nodiscard]] Duty duty(const Trial& trial) const override {
    return trial.shape().target.is_gpu && !exercise.may_be_serial ? Duty::the_whole : Duty::nothing;
  }
  [[nodiscard]] std::string describe_launch(const Trial& trial, std::size_t step) const override;
  [[nodiscard]] std::string describe_case(const Trial& trial,
                                          std::optional<std::size_t> step) const override;
  [[nodiscard]] std::string describe_size(const Trial& trial) const override;
  [[nodiscard]] bool is_aftermath(const Trial& trial, const Outcome& outcome,
                                  const Fault& fault) const override;
  [[nodiscard]] Finding word(const Evidence& evidence, const Trial& trial, const Fault& fault,
                             bool placed) const override;
  void place_outputs(const Evidence& evidence, const Comparison& failure, std::size_t case_index,
                     Finding& finding) const override;

 private:
  void complete(Trial& trial) const override;
  [[nodiscard]] std::vector<KernelInfo> wanted_kernels(const std::vector<Run>& runs) const override;
};

}  // namespace gpulab::launch
