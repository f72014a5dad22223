#include "workers/simulator/front/flow.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/Constants.h>

namespace gpulab::simulator {
namespace {

/// A test such as `i >= 0` on an unsigned value, on which `i` has no bearing.
bool is_foregone(const llvm::Instruction& instruction) {
  const auto* test = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
  for (unsigned side = 0; test != nullptr && side < 2; ++side) {
    if (const auto* bound = llvm::dyn_cast<llvm::ConstantInt>(test->getOperand(side))) {
      const llvm::ConstantRange passing = llvm::ConstantRange::makeExactICmpRegion(
          side == 1 ? test->getPredicate() : test->getSwappedPredicate(), bound->getValue());
      return passing.isFullSet() || passing.isEmptySet();
    }
  }
  return false;
}

}  // namespace

Flow::Flow(llvm::Function& kernel)
    : dominators_(kernel), post_dominators_(kernel), loops_(dominators_) {
  sort_blocks(kernel);
  for (const llvm::BasicBlock* block : order_) {
    const llvm::BasicBlock* join = join_of(*block);
    for (const llvm::BasicBlock* next : llvm::successors(block)) {
      for (; next != nullptr && next != join; next = join_of(*next)) {
        auto& deciders = deciders_[next];
        if (!deciders.empty() && deciders.back() == block) {
          break;
        }
        deciders.push_back(block);
      }
    }
  }
}

void Flow::sort_blocks(llvm::Function& kernel) {
  // A block's key is its rank, after the ranks of the headers of the loops around it.
  llvm::DenseMap<const llvm::BasicBlock*, std::vector<std::size_t>> keys;
  for (const llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&kernel)) {
    const llvm::Loop* loop = loops_.getLoopFor(block);
    loop = loop != nullptr && loop->getHeader() == block ? loop->getParentLoop() : loop;
    std::vector<std::size_t> key;
    if (loop != nullptr) {
      key = keys[loop->getHeader()];
    }
    key.push_back(order_.size());
    keys[block] = std::move(key);
    order_.push_back(block);
  }
  llvm::sort(order_, [&](const llvm::BasicBlock* left, const llvm::BasicBlock* right) {
    return keys[left] < keys[right];
  });
}

const llvm::BasicBlock* Flow::join_of(const llvm::BasicBlock& block) const {
  const auto* node = post_dominators_.getNode(&block);
  return node == nullptr || node->getIDom() == nullptr ? nullptr : node->getIDom()->getBlock();
}

Blocks Flow::deciding(llvm::function_ref<bool(const llvm::Instruction&)> is_wanted) const {
  std::vector<const llvm::BasicBlock*> waiting;
  llvm::copy_if(order_, std::back_inserter(waiting),
                [&](const llvm::BasicBlock* block) { return llvm::any_of(*block, is_wanted); });
  Blocks found;
  while (!waiting.empty()) {
    const llvm::BasicBlock* block = waiting.back();
    waiting.pop_back();
    for (const llvm::BasicBlock* decider : deciders_.lookup(block)) {
      if (found.insert(decider).second) {
        waiting.push_back(decider);
      }
    }
  }
  return found;
}

Instructions Flow::slice(std::vector<const llvm::Instruction*> waiting,
                         const llvm::Loop* within) const {
  Instructions found;
  Blocks seen;
  while (!waiting.empty()) {
    const llvm::Instruction* step = waiting.back();
    waiting.pop_back();
    if ((within != nullptr && (!within->contains(step) || is_foregone(*step))) ||
        !found.insert(step).second) {
      continue;
    }
    for (const llvm::Value* operand : step->operand_values()) {
      if (const auto* source = llvm::dyn_cast<llvm::Instruction>(operand)) {
        waiting.push_back(source);
      }
    }
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(step)) {
      for (const llvm::BasicBlock* source : phi->blocks()) {
        waiting.push_back(source->getTerminator());
      }
    }
    if (seen.insert(step->getParent()).second) {
      for (const llvm::BasicBlock* decider : deciders_.lookup(step->getParent())) {
        waiting.push_back(decider->getTerminator());
      }
    }
  }
  return found;
}

}  // namespace gpulab::simulator
