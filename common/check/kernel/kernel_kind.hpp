#pragma once

#include "check/kind/kind.hpp"

namespace gpulab {

/// The answer is OpenCL C. The simulator gives the mark, and a device a second opinion.
class KernelKind : public Kind {
 public:
  using Kind::Kind;

  [[nodiscard]] Verdict check(const CheckRequest& request) const override;
  void gather(Explanation& explanation, const CheckSettings& settings) const override;
  [[nodiscard]] std::vector<LazyAnswer> lazy_answers() const override;

 protected:
  /// On these cases in place of the request's.
  [[nodiscard]] Verdict check_kernels(const CheckRequest& request, const CaseSet& cases) const;
};

}  // namespace gpulab
