#pragma once

#include "check/kind/kind.hpp"

namespace gpulab::host {

/// The answer is C++ host code. It runs on a real device, and is judged by the record of its calls.
class HostKind final : public Kind {
 public:
  HostKind(const Exercise& of, const HostTask& task) : Kind(of), task_(task) {}

  [[nodiscard]] AnswerForm form() const override { return {".cpp", false}; }
  [[nodiscard]] Verdict check(const CheckRequest& request) const override;
  void gather(Explanation& explanation, const CheckSettings& settings) const override;
  [[nodiscard]] std::vector<KernelInfo> signatures() const override;
  [[nodiscard]] std::string describe_launch(const Trial& trial, std::size_t step) const override;

 private:
  const HostTask& task_;
};

}  // namespace gpulab::host
