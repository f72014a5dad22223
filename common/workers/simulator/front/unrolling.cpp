#include "workers/simulator/front/unrolling.hpp"

#include "workers/simulator/front/ir.hpp"

namespace gpulab::simulator {

const llvm::Instruction* counting_branch(const llvm::Loop& loop) {
  for (const llvm::BasicBlock* block : {loop.getHeader(), loop.getLoopLatch()}) {
    if (block != nullptr && loop.isLoopExiting(block)) {
      return block->getTerminator();
    }
  }
  return nullptr;
}

const llvm::Value* step_of(const llvm::PHINode& variable, const llvm::Loop& loop) {
  for (const llvm::Value* next : variable.operand_values()) {
    const auto* sum = llvm::dyn_cast<llvm::BinaryOperator>(next);
    if (sum != nullptr &&
        (sum->getOpcode() == llvm::Instruction::Add ||
         sum->getOpcode() == llvm::Instruction::Sub) &&
        sum->getOperand(0) == &variable && loop.isLoopInvariant(sum->getOperand(1))) {
      return sum->getOperand(1);
    }
  }
  return nullptr;
}

bool is_unrolled(const llvm::Loop& loop) {
  if (llvm::getIntLoopAttribute(&loop, "llvm.loop.unroll.count", 0) > 1) {
    return true;
  }
  const auto has_barrier = [](const llvm::BasicBlock* block) {
    return llvm::any_of(
        *block, [](const llvm::Instruction& step) { return role_of(step) == Role::barrier; });
  };
  const auto has_constant_step = [&](const llvm::PHINode& variable) {
    return llvm::isa_and_nonnull<llvm::Constant>(step_of(variable, loop));
  };
  return loop.isInnermost() && loop.getExitingBlock() != nullptr &&
         llvm::any_of(loop.getHeader()->phis(), has_constant_step) &&
         llvm::none_of(loop.blocks(), has_barrier);
}

}  // namespace gpulab::simulator
