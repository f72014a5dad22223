#include "workers/simulator/front/issued.hpp"

#include <llvm/Analysis/ValueTracking.h>

#include <map>

#include "workers/simulator/code/kernel.hpp"
#include "workers/simulator/front/instruction_price.hpp"
#include "workers/simulator/front/unrolling.hpp"

namespace gpulab::simulator {
namespace {

bool is_pure(const llvm::Instruction& step) {
  return role_of(step) == Role::other && written_through(step) == nullptr && !step.isTerminator() &&
         !llvm::isa<llvm::PHINode, llvm::AllocaInst>(step);
}

bool is_one_of(const llvm::Value& value, std::initializer_list<unsigned> opcodes) {
  const auto* step = llvm::dyn_cast<llvm::Instruction>(&value);
  return step != nullptr && llvm::is_contained(opcodes, step->getOpcode());
}

bool is_sum(const llvm::Value& value) {
  return is_one_of(value, {llvm::Instruction::Add, llvm::Instruction::Sub});
}

bool is_product(const llvm::Value& value) {
  return is_one_of(value, {llvm::Instruction::Mul, llvm::Instruction::Shl});
}

/// Follows the usual steps of an optimiser, without changing the code.
class Optimiser {
 public:
  Optimiser(const llvm::Function& kernel, const Flow& flow) : flow_(flow) {
    find_unknown_values(kernel);
    find_address_parts();
    find_arrays_in_memory(kernel);
    for (const llvm::Loop* loop : flow.loops().getLoopsInPreorder()) {
      if (is_unrolled(*loop)) {
        unrolled_.insert(loop);
      }
    }
  }

  std::vector<IssuedIn> issued() && {
    for (const llvm::BasicBlock* block : flow_.order()) {
      for (const llvm::Instruction& step : *block) {
        count(step);
      }
    }
    return std::move(issued_);
  }

 private:
  /// Whether it is a constant once the loops with a fixed number of rounds are unrolled.
  [[nodiscard]] bool is_known(const llvm::Value* value) const {
    const auto* step = llvm::dyn_cast<llvm::Instruction>(value);
    return step == nullptr ? !llvm::isa<llvm::Argument>(value) : !unknown_.contains(step);
  }

  [[nodiscard]] const llvm::Loop* loop_of(const llvm::Instruction& step) const {
    return flow_.loops().getLoopFor(step.getParent());
  }

  [[nodiscard]] bool is_counter(const llvm::Value& value) const {
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(&value);
    return phi != nullptr && flow_.loops().isLoopHeader(phi->getParent()) &&
           counting_branch(*loop_of(*phi)) != nullptr;
  }

  void find_unknown_values(const llvm::Function& kernel) {
    std::vector<const llvm::Instruction*> waiting;
    const auto mark = [&](const llvm::Instruction& step) {
      if (unknown_.insert(&step).second) {
        waiting.push_back(&step);
      }
    };
    for (const llvm::Instruction& step : llvm::instructions(kernel)) {
      const Role role = role_of(step);
      if (role == Role::load || role == Role::atomic || called_name(step).starts_with("get_") ||
          (llvm::isa<llvm::PHINode>(step) && !is_counter(step)) ||
          llvm::any_of(step.operand_values(), [](const llvm::Value* operand) {
            return llvm::isa<llvm::Argument>(operand);
          })) {
        mark(step);
      }
    }
    while (!waiting.empty()) {
      const llvm::Instruction& step = *waiting.back();
      waiting.pop_back();
      for (const llvm::User* user : step.users()) {
        mark(*llvm::cast<llvm::Instruction>(user));
      }
      const llvm::Loop* loop = step.isTerminator() ? loop_of(step) : nullptr;
      if (loop != nullptr && counting_branch(*loop) == &step) {
        llvm::for_each(loop->getHeader()->phis(), mark);
      }
    }
  }

  void find_address_parts() {
    for (const llvm::BasicBlock* block : llvm::reverse(flow_.order())) {
      for (const llvm::Instruction& step : llvm::reverse(*block)) {
        const auto is_part = [&](const llvm::User* user) {
          return address_parts_.contains(llvm::cast<llvm::Instruction>(user));
        };
        if (llvm::isa<llvm::GetElementPtrInst>(step) ||
            ((is_sum(step) || is_product(step) || step.isCast()) &&
             llvm::all_of(step.users(), is_part))) {
          address_parts_.insert(&step);
        }
      }
    }
  }

  static const llvm::Value* private_array_of(const llvm::Instruction& step) {
    const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&step);
    return pointer != nullptr && space_of(*pointer) == Space::private_memory
               ? llvm::getUnderlyingObject(pointer)
               : nullptr;
  }

  /// A private array lives in registers only if all its indices are known.
  void find_arrays_in_memory(const llvm::Function& kernel) {
    for (const llvm::Instruction& step : llvm::instructions(kernel)) {
      const llvm::Value* array = private_array_of(step);
      if (llvm::isa_and_nonnull<llvm::AllocaInst>(array) &&
          !is_known(llvm::getLoadStorePointerOperand(&step))) {
        arrays_in_memory_.insert(array);
      }
    }
  }

  [[nodiscard]] bool changes_in(const llvm::Loop& loop, const llvm::Value* value) const {
    const auto home = homes_.find(value);
    return home != homes_.end() && loop.contains(home->second);
  }

  /// Where it ends up: before each loop in which its operands stay the same.
  [[nodiscard]] const llvm::BasicBlock* home_of(const llvm::Instruction& step) const {
    const llvm::BasicBlock* home = step.getParent();
    for (const llvm::Loop* loop = is_pure(step) ? loop_of(step) : nullptr;
         loop != nullptr && loop->getLoopPredecessor() != nullptr &&
         llvm::none_of(step.operand_values(),
                       [&](const llvm::Value* value) { return changes_in(*loop, value); });
         loop = loop->getParentLoop()) {
      home = loop->getLoopPredecessor();
    }
    return home;
  }

  /// Whether the same value has been computed on every way here.
  bool is_repeated(const llvm::Instruction& step) {
    const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(&step);
    std::vector<std::uintptr_t> key{step.getOpcode(),
                                    comparison == nullptr ? 0U : comparison->getPredicate(),
                                    reinterpret_cast<std::uintptr_t>(step.getType())};
    for (const llvm::Value* operand : step.operand_values()) {
      const auto first = originals_.find(operand);
      key.push_back(
          reinterpret_cast<std::uintptr_t>(first == originals_.end() ? operand : first->second));
    }
    const llvm::Instruction*& earlier = computed_[key];
    if (earlier != nullptr && flow_.dominates(*homes_[earlier], *homes_[&step])) {
      originals_[&step] = earlier;
      return true;
    }
    earlier = &step;
    return false;
  }

  /// Whether it is a part of an address that moves by the same step in each round of its loop.
  bool is_stepped(const llvm::Instruction& step) {
    const llvm::Loop* loop = flow_.loops().getLoopFor(homes_[&step]);
    if (loop == nullptr || !llvm::all_of(step.operand_values(), [&](const llvm::Value* value) {
          return !changes_in(*loop, value) || stepped_.contains(value);
        })) {
      return false;
    }
    if (is_sum(step) || is_product(step) || step.isCast() || address_parts_.contains(&step)) {
      stepped_.insert(&step);
    }
    return address_parts_.contains(&step);
  }

  /// Whether it becomes a part of the instruction that uses it.
  [[nodiscard]] bool is_folded(const llvm::Instruction& step) const {
    const auto known = [&](const llvm::Value* value) { return is_known(value); };
    if (const auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&step)) {
      return llvm::all_of(address->indices(), known);
    }
    return (is_sum(step) && address_parts_.contains(&step) &&
            llvm::any_of(step.operand_values(), known)) ||
           (is_product(step) && step.hasOneUse() && is_sum(*step.user_back()));
  }

  /// Whether it only keeps an unrolled loop going.
  [[nodiscard]] bool counts_rounds(const llvm::Instruction& step) const {
    const llvm::Loop* loop = loop_of(step);
    const llvm::Instruction* branch = unrolled_.contains(loop) ? counting_branch(*loop) : nullptr;
    return branch != nullptr &&
           (&step == branch ||
            (step.hasOneUse() && (step.user_back() == branch ||
                                  (stepped_.contains(&step) && is_counter(*step.user_back())))));
  }

  void count(const llvm::Instruction& step) {
    const llvm::BasicBlock* home = home_of(step);
    homes_[&step] = home;
    if (is_counter(step) && step_of(llvm::cast<llvm::PHINode>(step), *loop_of(step)) != nullptr) {
      stepped_.insert(&step);
    }
    if (arrays_in_memory_.contains(private_array_of(step))) {
      issued_.push_back({home, line_of(step), Effort::access, 1});
      issued_.push_back({home, line_of(step), Effort::cache_pass, 1});
    }
    // A stepped address in global memory still takes one addition.
    const bool is_free = is_pure(step) && is_stepped(step) && space_of(step) != Space::global;
    if (is_known(&step) || (is_pure(step) && is_repeated(step)) || is_free || is_folded(step)) {
      return;
    }
    const InstructionPrice price =
        price_of(step, step.isIntDivRem() && is_known(step.getOperand(1)));
    if (price.amount > 0) {
      issued_.push_back({home, line_of(step), price.effort,
                         counts_rounds(step) ? price.amount / unrolled_rounds : price.amount});
    }
  }

  const Flow& flow_;
  Instructions unknown_;
  /// Those that serve nothing but addresses.
  Instructions address_parts_;
  llvm::DenseSet<const llvm::Value*> arrays_in_memory_;
  llvm::DenseSet<const llvm::Loop*> unrolled_;
  llvm::DenseSet<const llvm::Value*> stepped_;
  llvm::DenseMap<const llvm::Value*, const llvm::BasicBlock*> homes_;
  llvm::DenseMap<const llvm::Value*, const llvm::Value*> originals_;
  /// By operation and operands.
  std::map<std::vector<std::uintptr_t>, const llvm::Instruction*> computed_;
  std::vector<IssuedIn> issued_;
};

}  // namespace

std::vector<IssuedIn> issued_by(const llvm::Function& kernel, const Flow& flow) {
  return Optimiser(kernel, flow).issued();
}

}  // namespace gpulab::simulator
