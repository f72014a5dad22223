#include "simulator/lower.hpp"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include <stdexcept>

namespace gpulab::simulator {
namespace {

template <class T>
std::vector<T*> instructions_of(llvm::Function& function) {
  std::vector<T*> found;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* match = llvm::dyn_cast<T>(&instruction)) {
      found.push_back(match);
    }
  }
  return found;
}

void inline_helpers(llvm::Function& kernel) {
  constexpr unsigned most_instructions = 500'000;
  for (bool inlined = true; inlined;) {
    inlined = false;
    for (llvm::CallInst* call : instructions_of<llvm::CallInst>(kernel)) {
      if (callee_of(*call)->isDeclaration()) {
        continue;
      }
      llvm::InlineFunctionInfo info;
#if LLVM_VERSION_MAJOR >= 16
      inlined = llvm::InlineFunction(*call, info, false, nullptr, false).isSuccess();
#else
      inlined = llvm::InlineFunction(*call, info, nullptr, false).isSuccess();
#endif
      if (!inlined || kernel.getInstructionCount() > most_instructions) {
        throw std::runtime_error("the kernel's helper functions cannot be inlined");
      }
    }
  }
  // Inlining leaves these for `restrict` parameters, and Oclgrind does not know them.
  for (auto* declaration : instructions_of<llvm::NoAliasScopeDeclInst>(kernel)) {
    declaration->eraseFromParent();
  }
}

/// `v[i].x` loads the whole vector, which would look like a race with a write to `v[i].y`.
void narrow_component_loads(llvm::Function& kernel) {
  for (auto* extract : instructions_of<llvm::ExtractElementInst>(kernel)) {
    auto* load = llvm::dyn_cast<llvm::LoadInst>(extract->getVectorOperand());
    if (load == nullptr || !load->hasOneUse() || load->getNextNode() != extract ||
        space_of(*load->getPointerOperand()) == Space::private_memory) {
      continue;
    }
    llvm::IRBuilder<> builder(load);
    llvm::Type* scalar = extract->getType();
    llvm::Value* first = builder.CreatePointerCast(
        load->getPointerOperand(), llvm::PointerType::get(scalar, load->getPointerAddressSpace()));
    extract->replaceAllUsesWith(
        builder.CreateLoad(scalar, builder.CreateGEP(scalar, first, extract->getIndexOperand())));
    extract->eraseFromParent();
    load->eraseFromParent();
  }
}

void promote_scalars(llvm::Function& kernel) {
  std::vector<llvm::AllocaInst*> scalars;
  std::vector<llvm::Instruction*> markers;
  for (llvm::AllocaInst* allocation : instructions_of<llvm::AllocaInst>(kernel)) {
    llvm::Type* type = allocation->getAllocatedType();
    if (type->isAggregateType() || !llvm::isAllocaPromotable(allocation)) {
      continue;
    }
    // Without a first value of its own, a variable that one path leaves unset would quietly take
    // the other path's value.
    llvm::IRBuilder<> builder(allocation->getNextNode());
    builder.SetCurrentDebugLocation({});
    llvm::Constant* zero = llvm::Constant::getNullValue(type);
    llvm::Instruction* marker =
        builder.Insert(llvm::SelectInst::Create(builder.getTrue(), zero, zero),
                       std::string(unset_prefix) + allocation->getName().str() + ".");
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

}  // namespace

void lower(llvm::Function& kernel) {
  inline_helpers(kernel);
  narrow_component_loads(kernel);
  promote_scalars(kernel);
}

}  // namespace gpulab::simulator
