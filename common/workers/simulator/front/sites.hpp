#pragma once

#include "workers/simulator/code/kernel.hpp"
#include "workers/simulator/front/flow.hpp"

namespace gpulab::simulator {

/// What the cost model and the race detector must know of each instruction of a lowered kernel.
class Sites {
 public:
  Sites(const llvm::Function& kernel, const Flow& flow);

  [[nodiscard]] Site describe(const llvm::Instruction& instruction) const;

 private:
  /// What was read from memory, and all that is computed from it.
  Instructions data_;
  Instructions only_printed_;
  bool has_atomics_ = false;
};

}  // namespace gpulab::simulator
