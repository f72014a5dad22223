#include "workers/simulator/front/lower.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "workers/simulator/front/assignments.hpp"
#include "workers/simulator/front/variables.hpp"

namespace gpulab::simulator {
namespace {

constexpr const char* components_tag = "gpulab.components";

void set_components(llvm::Instruction& access, unsigned components) {
  llvm::LLVMContext& context = access.getContext();
  access.setMetadata(
      components_tag,
      llvm::MDNode::get(context, llvm::ConstantAsMetadata::get(llvm::ConstantInt::get(
                                     llvm::Type::getInt32Ty(context), components))));
}

/// The components that a step replaces in the vector that is its first operand, or 0.
unsigned replaced_components(const llvm::Instruction& step) {
  unsigned replaced = 0;
  if (const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&step)) {
    for (unsigned part = 0; part < width_of(step.getType()); ++part) {
      replaced |= shuffle->getMaskValue(part) != static_cast<int>(part) ? 1U << part : 0;
    }
    return shuffle->changesLength() || llvm::isa<llvm::UndefValue>(step.getOperand(1)) ? 0
                                                                                       : replaced;
  }
  const auto* index = llvm::isa<llvm::InsertElementInst>(step)
                          ? llvm::dyn_cast<llvm::ConstantInt>(step.getOperand(2))
                          : nullptr;
  return index == nullptr ? 0 : 1U << (index->getZExtValue() % 32);
}

/// The components that a step takes from the vector that is its first operand, or 0.
unsigned taken_components(const llvm::Instruction& step) {
  if (const auto* extract = llvm::dyn_cast<llvm::ExtractElementInst>(&step)) {
    const auto* index = llvm::dyn_cast<llvm::ConstantInt>(extract->getIndexOperand());
    return index == nullptr ? 0 : 1U << (index->getZExtValue() % 32);
  }
  unsigned taken = 0;
  const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&step);
  // A vector of three is loaded as one of four, on a GPU too.
  if (shuffle != nullptr && !step.getName().starts_with("extractVec")) {
    const auto width = static_cast<int>(width_of(step.getOperand(0)->getType()));
    for (const int part : shuffle->getShuffleMask()) {
      taken |= part >= 0 && part < width ? 1U << static_cast<unsigned>(part) : 0;
    }
  }
  return taken;
}

void inline_helpers(llvm::Function& kernel) {
  // From the last call to the first, so that no long block is moved again and again.
  const std::vector<llvm::CallInst*> calls = instructions_of<llvm::CallInst>(kernel);
  std::vector<llvm::CallBase*> waiting(calls.begin(), calls.end());
  while (!waiting.empty()) {
    llvm::CallBase* call = waiting.back();
    waiting.pop_back();
    if (callee_of(*call)->isDeclaration()) {
      continue;
    }
    const int line = line_of(*call);
    llvm::InlineFunctionInfo info;
    if (!llvm::InlineFunction(*call, info, false, nullptr, false).isSuccess()) {
      throw Refusal{{Feature::Kind::compiler_extension, "", line}};
    }
    waiting.insert(waiting.end(), info.InlinedCallSites.begin(), info.InlinedCallSites.end());
  }
  for (llvm::IntrinsicInst* note : instructions_of<llvm::IntrinsicInst>(kernel)) {
    if (note->isAssumeLikeIntrinsic() && note->use_empty()) {
      note->eraseFromParent();
    }
  }
}

void promote_scalars(llvm::Function& kernel, bool with_notes) {
  std::vector<llvm::AllocaInst*> scalars;
  std::vector<llvm::Instruction*> markers;
  for (llvm::AllocaInst* allocation : instructions_of<llvm::AllocaInst>(kernel)) {
    llvm::Type* type = allocation->getAllocatedType();
    if (type->isAggregateType() || !allocation->isStaticAlloca() ||
        !llvm::isAllocaPromotable(allocation)) {
      continue;
    }
    if (with_notes) {
      note_assignments(*allocation);
    }
    // Without a first value of its own, a variable that one path leaves unset would quietly take
    // the other path's value.
    llvm::IRBuilder<> builder(allocation->getNextNode());
    builder.SetCurrentDebugLocation({});
    llvm::Instruction* marker = builder.Insert(new llvm::FreezeInst(llvm::UndefValue::get(type)),
                                               allocation->getName() + ".");
    copy_tag(*allocation, *marker);
    builder.CreateStore(marker, allocation);
    scalars.push_back(allocation);
    markers.push_back(marker);
  }
  llvm::DominatorTree dominators(kernel);
  llvm::PromoteMemToReg(scalars, dominators);
  for (llvm::Instruction* marker : markers) {
    if (marker->use_empty()) {
      marker->eraseFromParent();
    }
  }
}

/// Each block costs the machine as much as several ops.
void merge_straight_blocks(llvm::Function& kernel) {
  for (llvm::BasicBlock& block : llvm::make_early_inc_range(kernel)) {
    llvm::MergeBlockIntoPredecessor(&block);
  }
}

void end_blocks_at_barriers(llvm::Function& kernel) {
  const std::vector<llvm::CallInst*> calls = instructions_of<llvm::CallInst>(kernel);
  for (llvm::CallInst* call : llvm::reverse(calls)) {
    if (is_meeting(*call)) {
      call->getParent()->splitBasicBlock(call->getNextNode());
    }
  }
}

/// So that work-items that `continue` wait there for the rest of their warp.
void join_back_edges(llvm::Function& kernel) {
  const llvm::DominatorTree dominators(kernel);
  const llvm::LoopInfo loops(dominators);
  std::vector<std::pair<llvm::BasicBlock*, llvm::SmallVector<llvm::BasicBlock*>>> wanted;
  for (const llvm::Loop* loop : loops.getLoopsInPreorder()) {
    wanted.push_back({loop->getHeader(), {}});
    loop->getLoopLatches(wanted.back().second);
  }
  for (const auto& [header, latches] : wanted) {
    if (latches.size() > 1) {
      llvm::MDNode* description = latches[0]->getTerminator()->getMetadata("llvm.loop");
      llvm::SplitBlockPredecessors(header, latches, ".again")
          ->getTerminator()
          ->setMetadata("llvm.loop", description);
    }
  }
}

}  // namespace

void mark_swizzles(llvm::Function& function) {
  for (llvm::LoadInst* load : instructions_of<llvm::LoadInst>(function)) {
    if (!load->getType()->isVectorTy() || !load->hasOneUse() ||
        space_of(*load->getPointerOperand()) == Space::private_memory) {
      continue;
    }
    llvm::Instruction& step = *load->user_back();
    auto* store = step.hasOneUse() ? llvm::dyn_cast<llvm::StoreInst>(step.user_back()) : nullptr;
    if (step.getOperand(0) != load) {
      continue;
    }
    if (store != nullptr && store->getPointerOperand() == load->getPointerOperand() &&
        replaced_components(step) != 0) {
      set_components(*load, 0);
      set_components(*store, replaced_components(step));
    } else if (taken_components(step) != 0) {
      set_components(*load, taken_components(step));
    }
  }
}

unsigned components_of(const llvm::Instruction& access) {
  const llvm::MDNode* tag = access.getMetadata(components_tag);
  return tag == nullptr
             ? ~0U
             : static_cast<unsigned>(
                   llvm::mdconst::extract<llvm::ConstantInt>(tag->getOperand(0))->getZExtValue());
}

llvm::Function& lower(llvm::Function& kernel, bool with_notes) {
  llvm::ValueToValueMapTy mapping;
  llvm::Function& copy = *llvm::CloneFunction(&kernel, mapping);
  inline_helpers(copy);
  llvm::EliminateUnreachableBlocks(copy);
  merge_straight_blocks(copy);
  end_blocks_at_barriers(copy);
  join_back_edges(copy);
  promote_scalars(copy, with_notes);
  return copy;
}

}  // namespace gpulab::simulator
