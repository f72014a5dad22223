#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>

#include "workers/simulator/front/ir.hpp"

namespace gpulab::simulator {

using Instructions = llvm::DenseSet<const llvm::Instruction*>;
using Blocks = llvm::DenseSet<const llvm::BasicBlock*>;

/// How control flows through a lowered kernel, and what depends on what.
class Flow {
 public:
  explicit Flow(llvm::Function& kernel);

  /// Each block after those that lead to it, and a loop's blocks before all that follows it.
  [[nodiscard]] const std::vector<const llvm::BasicBlock*>& order() const { return order_; }
  [[nodiscard]] const llvm::LoopInfo& loops() const { return loops_; }

  /// Whether every way to `later` passes `earlier`.
  [[nodiscard]] bool dominates(const llvm::BasicBlock& earlier,
                               const llvm::BasicBlock& later) const {
    return dominators_.dominates(&earlier, &later);
  }

  /// Where the ways from a block meet again, or null.
  [[nodiscard]] const llvm::BasicBlock* join_of(const llvm::BasicBlock& block) const;

  /// The blocks whose branch decides, directly or not, whether a wanted instruction runs.
  [[nodiscard]] Blocks deciding(llvm::function_ref<bool(const llvm::Instruction&)> is_wanted) const;

  /// These instructions, and all that bears on their operands or on whether they run. With a loop,
  /// only what lies in it.
  [[nodiscard]] Instructions slice(std::vector<const llvm::Instruction*> waiting,
                                   const llvm::Loop* within = nullptr) const;

 private:
  void sort_blocks(llvm::Function& kernel);

  llvm::DominatorTree dominators_;
  llvm::PostDominatorTree post_dominators_;
  llvm::LoopInfo loops_;
  std::vector<const llvm::BasicBlock*> order_;
  /// By block: the blocks whose branch decides directly whether it runs.
  llvm::DenseMap<const llvm::BasicBlock*, llvm::SmallVector<const llvm::BasicBlock*, 2>> deciders_;
};

}  // namespace gpulab::simulator
