#pragma once

#include "protocol/activity.hpp"
#include "workers/simulator/front/flow.hpp"

namespace gpulab::simulator {

/// What a GPU issues for one instruction, each time that a warp runs `block`.
struct IssuedIn {
  const llvm::BasicBlock* block;
  int line;
  Effort effort;
  double amount;
};

/// The arithmetic of a lowered kernel, as an optimising compiler would leave it.
std::vector<IssuedIn> issued_by(const llvm::Function& kernel, const Flow& flow);

}  // namespace gpulab::simulator
