#include "workers/simulator/front/sites.hpp"

namespace gpulab::simulator {
namespace {

/// Within one block.
bool is_computed_from(const llvm::Value& value, const llvm::Instruction& source,
                      Instructions& seen) {
  const auto* step = llvm::dyn_cast<llvm::Instruction>(&value);
  return step == &source || (step != nullptr && !llvm::isa<llvm::PHINode>(step) &&
                             step->getParent() == source.getParent() && seen.insert(step).second &&
                             llvm::any_of(step->operand_values(), [&](const llvm::Value* operand) {
                               return is_computed_from(*operand, source, seen);
                             }));
}

/// Whether it does no harm to this atomic if `load` took a stale first look at the cell: the atomic
/// tells of it and is tried again, or it only moves the cell one way.
bool forgives_a_stale_read(const llvm::Instruction& atomic, const llvm::Instruction& load) {
  const std::string name = called_name(atomic);
  if (name.ends_with("xchg")) {
    return !atomic.use_empty();
  }
  Instructions seen;
  return llvm::any_of(std::array{"_min", "_max", "_or", "_and"},
                      [&](const char* suffix) { return name.ends_with(suffix); }) &&
         !is_computed_from(*atomic.getOperand(1), load, seen);
}

/// Whether such an atomic can follow the load before the next barrier.
bool peeks(const llvm::LoadInst& load) {
  const Space space = space_of(*load.getPointerOperand());
  Blocks seen;
  std::vector<const llvm::Instruction*> waiting{&load};
  while (space != Space::private_memory && !waiting.empty()) {
    const llvm::Instruction* step = waiting.back();
    waiting.pop_back();
    for (; !step->isTerminator() && role_of(*step) != Role::barrier; step = step->getNextNode()) {
      if (role_of(*step) == Role::atomic && space_of(*step->getOperand(0)) == space &&
          forgives_a_stale_read(*step, load)) {
        return true;
      }
    }
    for (unsigned edge = 0; step->isTerminator() && edge < step->getNumSuccessors(); ++edge) {
      if (seen.insert(step->getSuccessor(edge)).second) {
        waiting.push_back(&step->getSuccessor(edge)->front());
      }
    }
  }
  return false;
}

/// What the instruction adds to the work if it handles data: one for each 32 bits of a vector.
uint work_of(const llvm::Instruction& instruction) {
  const bool computes =
      instruction.isBinaryOp() || instruction.isUnaryOp() ||
      llvm::isa<llvm::CmpInst>(instruction) ||
      (llvm::isa<llvm::CallInst>(instruction) && role_of(instruction) == Role::other);
  if (!computes || instruction.getType()->isVoidTy()) {
    return 0;
  }
  const llvm::Type* type = instruction.getOperand(0)->getType();
  return type->isVectorTy() ? groups_for(width_of(type) * type->getScalarSizeInBits(), 32) : 1;
}

}  // namespace

Sites::Sites(const llvm::Function& kernel, const Flow& flow) {
  std::vector<const llvm::Instruction*> reads;
  std::vector<const llvm::Instruction*> prints;
  std::vector<const llvm::Instruction*> effects;
  for (const llvm::Instruction& instruction : llvm::instructions(kernel)) {
    const Role role = role_of(instruction);
    has_atomics_ = has_atomics_ || role == Role::atomic;
    if (role == Role::load || role == Role::atomic) {
      reads.push_back(&instruction);
    }
    if (role == Role::print) {
      prints.push_back(&instruction);
    } else if (role != Role::load &&
               (role != Role::other || written_through(instruction) != nullptr)) {
      effects.push_back(&instruction);
    }
  }

  if (!prints.empty()) {
    only_printed_ = flow.slice(prints);
    for (const llvm::Instruction* needed : flow.slice(effects)) {
      only_printed_.erase(needed);
    }
  }
  while (!reads.empty()) {
    const llvm::Instruction* value = reads.back();
    reads.pop_back();
    for (const llvm::User* user : value->users()) {
      if (const auto* step = llvm::cast<llvm::Instruction>(user); data_.insert(step).second) {
        reads.push_back(step);
      }
    }
  }
}

Site Sites::describe(const llvm::Instruction& instruction) const {
  const llvm::DebugLoc& place = instruction.getDebugLoc();
  Site site{.line = line_of(instruction),
            .column = place ? static_cast<int>(place.getCol()) : 0,
            .free = only_printed_.contains(&instruction),
            .result_used = !instruction.use_empty()};
  if (site.free) {
    return site;
  }
  site.work = role_of(instruction) == Role::atomic ? 1
              : data_.contains(&instruction)       ? work_of(instruction)
                                                   : 0;
  const bool chooses = instruction.isTerminator() && instruction.getNumSuccessors() > 1;
  site.counts_as_instruction = site.line != 0 && (chooses || !instruction.isTerminator()) &&
                               !instruction.isCast() && !llvm::isa<llvm::PHINode>(instruction);
  site.is_indirect = llvm::any_of(instruction.operand_values(), [&](const llvm::Value* operand) {
    const auto* address = llvm::dyn_cast<llvm::Instruction>(operand);
    return operand->getType()->isPointerTy() && data_.contains(address);
  });
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
  site.peeks = has_atomics_ && load != nullptr && peeks(*load);
  return site;
}

}  // namespace gpulab::simulator
