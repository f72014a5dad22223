#pragma once

#include <llvm/Analysis/LoopInfo.h>

// What a GPU's compiler does with a loop whose number of rounds it cannot know.
namespace gpulab::simulator {

/// The branch that counts a loop's rounds, or null.
const llvm::Instruction* counting_branch(const llvm::Loop& loop);

/// What each round adds to this variable, or null unless that is the same in all rounds.
const llvm::Value* step_of(const llvm::PHINode& variable, const llvm::Loop& loop);

/// Whether it makes several rounds into one. It does so if the source asks for it, and for an
/// innermost loop with one exit and no barrier that counts in constant steps.
bool is_unrolled(const llvm::Loop& loop);

}  // namespace gpulab::simulator
