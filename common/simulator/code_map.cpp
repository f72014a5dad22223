#include "simulator/code_map.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <set>

namespace gpulab::simulator {
namespace {

Operation operation_of_call(std::string_view name) {
  // The first prefix that fits decides.
  constexpr std::array<std::pair<std::string_view, Operation>, 20> prefixes{{
      {"barrier", Operation::barrier},
      {"wait_group_events", Operation::async_wait},
      {"async_work_group", Operation::async_copy},
      {"mem_fence", Operation::fence},
      {"write_mem_fence", Operation::fence},
      {"atomic_xchg", Operation::exchange},
      {"atom_xchg", Operation::exchange},
      {"atomic_", Operation::atomic},
      {"atom_", Operation::atomic},
      {"vload", Operation::load},
      {"vstore", Operation::store},
      {"llvm.memcpy", Operation::copy},
      {"llvm.memmove", Operation::copy},
      {"select", Operation::pick},
      {"bitselect", Operation::pick},
      {"shuffle", Operation::pick},
      {"printf", Operation::print},
      {"get_global_id", Operation::global_id},
      {"get_local_id", Operation::local_id},
      {"get_group_id", Operation::group_id},
  }};
  for (const auto& [prefix, operation] : prefixes) {
    if (name.starts_with(prefix)) {
      return operation;
    }
  }
  return Operation::other;
}

Operation operation_of(const llvm::Instruction& instruction) {
  using Opcode = llvm::Instruction;
  switch (instruction.getOpcode()) {
    case Opcode::PHI:
      return Operation::phi;
    case Opcode::Alloca:
      return Operation::allocate;
    case Opcode::Load:
      return Operation::load;
    case Opcode::Store:
      return Operation::store;
    case Opcode::Br:
    case Opcode::Switch:
      return Operation::branch;
    case Opcode::Ret:
      return Operation::finish;
    case Opcode::Select:
      return std::string_view(instruction.getName()).starts_with(unset_prefix)
                 ? Operation::unset_variable
                 : Operation::select;
    case Opcode::And:
    case Opcode::Mul:
      return Operation::absorbing;
    case Opcode::ExtractElement:
      return Operation::extract;
    case Opcode::InsertElement:
      return Operation::insert;
    case Opcode::ShuffleVector:
      return Operation::shuffle;
    default:
      return operation_of_call(called_name(instruction));
  }
}

uint lanes_of(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector == nullptr ? 1 : vector->getNumElements();
}

const llvm::Value* pointer_of(const llvm::Instruction& instruction) {
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    return store->getPointerOperand();
  }
  for (const llvm::Value* operand : instruction.operand_values()) {
    if (operand->getType()->isPointerTy() && !llvm::isa<llvm::Function>(operand)) {
      return operand;
    }
  }
  return nullptr;
}

bool is_atomic(Operation operation) {
  return operation == Operation::atomic || operation == Operation::exchange;
}

bool stores_to_shared_memory(const llvm::Instruction* instruction) {
  return instruction != nullptr && operation_of(*instruction) == Operation::store &&
         space_of(*pointer_of(*instruction)) != Space::private_memory;
}

/// Whether a wanted instruction can run after `start` and before one that ends the search.
bool reaches(const llvm::Instruction& start,
             llvm::function_ref<bool(const llvm::Instruction&)> is_wanted,
             llvm::function_ref<bool(const llvm::Instruction&)> ends_search) {
  std::set<const llvm::Instruction*> seen;
  std::vector<const llvm::Instruction*> waiting{&start};
  while (!waiting.empty()) {
    const llvm::Instruction* current = waiting.back();
    waiting.pop_back();
    if (!seen.insert(current).second || ends_search(*current)) {
      continue;
    }
    if (is_wanted(*current)) {
      return true;
    }
    if (!current->isTerminator()) {
      waiting.push_back(current->getNextNode());
      continue;
    }
    for (const llvm::BasicBlock* next : llvm::successors(current)) {
      waiting.push_back(&next->front());
    }
  }
  return false;
}

bool is_computed_from(const llvm::Value& value, const llvm::Instruction& source) {
  const auto* step = llvm::dyn_cast<llvm::Instruction>(&value);
  return step == &source || (step != nullptr && !llvm::isa<llvm::PHINode>(step) &&
                             step->getParent() == source.getParent() &&
                             llvm::any_of(step->operand_values(), [&](const llvm::Value* operand) {
                               return is_computed_from(*operand, source);
                             }));
}

/// Whether it does no harm to this atomic if `load` took a stale first look at the cell: the atomic
/// tells of it and is tried again, or it only moves the cell one way.
bool forgives_a_stale_read(const llvm::Instruction& instruction, const llvm::Instruction& load) {
  const std::string name = called_name(instruction);
  if (!name.starts_with("atom")) {
    return false;
  }
  if (name.ends_with("xchg")) {
    return !instruction.use_empty();
  }
  return llvm::any_of(std::array{"_min", "_max", "_or", "_and"},
                      [&](const char* suffix) { return name.ends_with(suffix); }) &&
         !is_computed_from(*instruction.getOperand(1), load);
}

/// What the instruction adds to the work if it handles data: one for each 32 bits of a vector.
uint work_of(const llvm::Instruction& instruction, Operation operation) {
  const bool computes = instruction.isBinaryOp() || instruction.isUnaryOp() ||
                        llvm::isa<llvm::CmpInst>(instruction) ||
                        (llvm::isa<llvm::CallInst>(instruction) &&
                         (operation == Operation::other || operation == Operation::pick));
  if (!computes || instruction.getType()->isVoidTy()) {
    return 0;
  }
  const llvm::Type* type = instruction.getOperand(0)->getType();
  return type->isVectorTy() ? groups_for(lanes_of(type) * type->getScalarSizeInBits(), 32) : 1;
}

class Mapper {
 public:
  // LLVM's analyses want a mutable function, and leave it as it is.
  explicit Mapper(const llvm::Function& kernel)
      : kernel_(const_cast<llvm::Function&>(kernel)),
        dominators_(kernel_),
        post_dominators_(kernel_),
        loops_(dominators_) {}

  CodeMap map() {
    for (const llvm::BasicBlock& block : kernel_) {
      number(block);
    }
    for (const llvm::Instruction& instruction : llvm::instructions(kernel_)) {
      describe(instruction);
    }
    weigh_work();
    return std::move(map_);
  }

 private:
  Site& site(const llvm::Value& instruction) { return map_.code.sites[map_.site_of[&instruction]]; }

  void number(const llvm::BasicBlock& block) {
    const auto index = static_cast<uint>(map_.code.blocks.size());
    block_of_[&block] = index;
    Block& described = map_.code.blocks.emplace_back();
    described.loop_depth = loops_.getLoopDepth(&block);
    described.heads_loop = loops_.isLoopHeader(&block);
    if (described.heads_loop) {
      const llvm::DebugLoc start = loops_.getLoopFor(&block)->getStartLoc();
      described.loop_line = start ? static_cast<int>(start.getLine()) : 0;
    }

    for (const llvm::Instruction& instruction : block) {
      const auto site_index = static_cast<uint>(map_.code.sites.size());
      map_.site_of[&instruction] = site_index;
      Site& site = map_.code.sites.emplace_back();
      site.operation = operation_of(instruction);
      site.line = line_of(instruction);
      site.block = index;
      site.starts_block = &instruction == &block.front();
      if (site.operation == Operation::phi) {
        described.phis.push_back(site_index);
      } else if (site.operation == Operation::allocate) {
        site.variable = add_variable(variable_for(instruction), &instruction);
      } else if (site.operation == Operation::unset_variable) {
        const std::string name = source_name(instruction.getName().substr(unset_prefix.size()));
        site.variable = add_variable({.name = name, .indexed = false}, nullptr);
      }
      may_peek_ = may_peek_ || is_atomic(site.operation);
    }
  }

  uint add_variable(Variable variable, const llvm::Value* allocation) {
    map_.code.private_variables.push_back(std::move(variable));
    map_.allocations.push_back(allocation);
    return static_cast<uint>(map_.allocations.size() - 1);
  }

  void describe(const llvm::Instruction& instruction) {
    Site& described = site(instruction);
    const Operation operation = described.operation;
    for (const llvm::Value* operand : instruction.operand_values()) {
      described.operands.push_back(llvm::isa<llvm::Instruction>(operand) ? map_.site_of[operand]
                                                                         : none);
    }
    described.lanes = lanes_of(operation == Operation::store ? instruction.getOperand(0)->getType()
                                                             : instruction.getType());
    described.choices = choices_of(instruction);
    described.result_used = !instruction.use_empty();

    const bool jump = operation == Operation::branch && instruction.getNumSuccessors() == 1;
    described.counts_as_instruction = !jump && !instruction.isCast() && described.line != 0 &&
                                      operation != Operation::phi && operation != Operation::finish;
    described.guards_store = operation == Operation::branch && !jump && guards_store(instruction);
    described.yields = operation == Operation::barrier || operation == Operation::async_wait ||
                       operation == Operation::finish || stores_to_shared_memory(&instruction) ||
                       stores_to_shared_memory(instruction.getNextNode());

    if (operation == Operation::load || operation == Operation::store) {
      const llvm::Value* target = llvm::getUnderlyingObject(pointer_of(instruction));
      if (llvm::isa<llvm::AllocaInst>(target)) {
        described.variable = site(*target).variable;
      } else if (may_peek_ && operation == Operation::load) {
        described.peeks = peeks(instruction);
      }
    }
  }

  std::vector<uint> choices_of(const llvm::Instruction& instruction) {
    std::vector<uint> choices;
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
      for (const llvm::BasicBlock* block : phi->blocks()) {
        choices.push_back(block_of_[block]);
      }
    } else if (const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction)) {
      // 32 times the operand, plus its lane.
      const uint width = lanes_of(shuffle->getOperand(0)->getType());
      for (const int entry : shuffle->getShuffleMask()) {
        const auto lane = static_cast<uint>(entry);
        choices.push_back(entry < 0 ? none : lane / width * 32 + lane % width);
      }
    }
    return choices;
  }

  bool guards_store(const llvm::Instruction& branch) {
    const auto* node = post_dominators_.getNode(branch.getParent());
    const llvm::BasicBlock* meeting =
        node == nullptr || node->getIDom() == nullptr ? nullptr : node->getIDom()->getBlock();
    return reaches(
        branch,
        [&](const auto& next) {
          return is_atomic(site(next).operation) || stores_to_shared_memory(&next);
        },
        [&](const auto& next) { return next.getParent() == meeting; });
  }

  bool peeks(const llvm::Instruction& load) {
    const Space space = space_of(*pointer_of(load));
    return reaches(
        load,
        [&](const auto& next) {
          return forgives_a_stale_read(next, load) && space_of(*pointer_of(next)) == space;
        },
        [&](const auto& next) { return site(next).operation == Operation::barrier; });
  }

  /// Data are what was read from memory, and all that is computed from it.
  void weigh_work() {
    std::set<const llvm::Value*> data;
    std::vector<const llvm::Value*> waiting;
    for (const llvm::Instruction& instruction : llvm::instructions(kernel_)) {
      Site& described = site(instruction);
      if (described.operation == Operation::load || is_atomic(described.operation)) {
        waiting.push_back(&instruction);
        described.work = is_atomic(described.operation) ? 1 : 0;
      }
    }
    while (!waiting.empty()) {
      const llvm::Value* value = waiting.back();
      waiting.pop_back();
      for (const llvm::User* user : value->users()) {
        if (data.insert(user).second) {
          Site& described = site(*user);
          described.work += work_of(*llvm::cast<llvm::Instruction>(user), described.operation);
          waiting.push_back(user);
        }
      }
    }
  }

  llvm::Function& kernel_;
  llvm::DominatorTree dominators_;
  llvm::PostDominatorTree post_dominators_;
  llvm::LoopInfo loops_;
  llvm::DenseMap<const llvm::BasicBlock*, uint> block_of_;
  bool may_peek_ = false;
  CodeMap map_;
};

}  // namespace

CodeMap map_code(const llvm::Function& kernel) { return Mapper(kernel).map(); }

}  // namespace gpulab::simulator
