#pragma once

#include <optional>

#include "workers/simulator/code/kernel.hpp"
#include "workers/simulator/front/ir.hpp"

// Notes that say which variable a value is assigned to, and outlive its move into registers.
namespace gpulab::simulator {

/// Puts a note at each store to the allocation, if that is a variable of the student's. A note
/// is no use of the value, so it changes nothing that the analyses conclude from uses.
void note_assignments(llvm::AllocaInst& allocation);

/// The same for what a helper returns, as a variable that is called `result_name`.
void note_results(llvm::Function& function);

struct Assignment {
  PrivateVariable variable;
  int line = 0;
  /// Null if no value is left to show.
  const llvm::Value* value = nullptr;
};

/// Nothing if the call is no note.
std::optional<Assignment> assignment_noted_by(const llvm::CallInst& call);

/// What it says of the source's condition that a branch goes to this block.
Edge::Answer answer_of(const llvm::BasicBlock& target);

}  // namespace gpulab::simulator
