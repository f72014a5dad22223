#pragma once

#include "protocol/activity.hpp"
#include "workers/simulator/front/ir.hpp"

namespace gpulab::simulator {

struct InstructionPrice {
  Effort effort = Effort::integer;
  double amount = 0;
};

/// What a GPU issues for an instruction by itself. Accesses and barriers are counted as they run.
InstructionPrice price_of(const llvm::Instruction& instruction, bool has_known_divisor);

}  // namespace gpulab::simulator
