#include "workers/simulator/code/registers.hpp"

#include <algorithm>
#include <span>

namespace gpulab::simulator {
namespace {

/// A block's ops in the order in which they read their arguments.
template <class Visit>
void for_each_op(Block& block, Visit visit) {
  std::for_each(block.ops.begin(), block.ops.end(), visit);
  visit(block.last);
  for (Edge& edge : block.edges) {
    std::for_each(edge.moves.begin(), edge.moves.end(), visit);
  }
}

class Assigner {
 public:
  Assigner(Kernel& kernel, std::vector<bool> wide, std::vector<bool> lasting)
      : kernel_(kernel),
        wide_(std::move(wide)),
        lasting_(std::move(lasting)),
        uses_(wide_.size()),
        registers_(wide_.size(), none) {}

  void run() {
    count_uses();
    std::for_each(kernel_.blocks.rbegin(), kernel_.blocks.rend(),
                  [&](Block& block) { drop_unused(block); });
    for (Block& block : kernel_.blocks) {
      // The first block runs once and with every lane, so it has nothing to keep.
      if (&block != &kernel_.blocks.front()) {
        keep_through_moves(block);
      }
      for_each_op(block, [&](Op& op) { assign(op); });
    }
    for (Input& input : kernel_.inputs) {
      input.target = register_of(input.target);
    }
    for (Loop& loop : kernel_.loops) {
      for (Register& decider : loop.deciders) {
        decider = register_of(decider);
      }
    }
  }

 private:
  std::span<uint> results(const Op& op) {
    return std::span(kernel_.operands).subspan(op.first_operand, op.results);
  }
  std::span<uint> arguments(const Op& op) {
    return std::span(kernel_.operands).subspan(op.first_operand + op.results, op.arguments);
  }

  void count_uses() {
    std::vector<const Block*> home(wide_.size());
    for (Block& block : kernel_.blocks) {
      for_each_op(block, [&](const Op& op) {
        for (const uint value : arguments(op)) {
          ++uses_[value];
          lasting_[value] = lasting_[value] || home[value] != &block;
        }
        for (const uint value : results(op)) {
          home[value] = &block;
        }
      });
    }
  }

  void drop_unused(Block& block) {
    std::vector<Op> kept;
    std::for_each(block.ops.rbegin(), block.ops.rend(), [&](const Op& op) {
      const std::span<uint> made = results(op);
      if (op.opcode > Opcode::undefined ||
          std::ranges::any_of(made, [&](uint value) { return uses_[value] > 0; })) {
        kept.push_back(op);
        return;
      }
      for (const uint value : arguments(op)) {
        --uses_[value];
      }
    });
    block.ops.assign(kept.rbegin(), kept.rend());
  }

  /// An op writes all lanes, and those that wait elsewhere may still need their old value.
  void keep_through_moves(Block& block) {
    std::vector<Op> ops;
    for (const Op& op : block.ops) {
      ops.push_back(op);
      for (uint position = 0; position < op.results; ++position) {
        const uint value = results(op)[position];
        if (!lasting_[value]) {
          continue;
        }
        const auto passing = static_cast<uint>(wide_.size());
        const bool wide = wide_[value];
        wide_.push_back(wide);
        lasting_.push_back(false);
        uses_.push_back(1);
        registers_.push_back(none);
        results(op)[position] = passing;
        ops.push_back({nullptr, wide ? 8U : 4U, op.site, static_cast<uint>(kernel_.operands.size()),
                       1, 1, Opcode::move});
        kernel_.operands.insert(kernel_.operands.end(), {value, passing});
      }
    }
    block.ops = std::move(ops);
  }

  void assign(const Op& op) {
    const std::span<uint> operands =
        std::span(kernel_.operands).subspan(op.first_operand, op.results + op.arguments);
    std::vector<uint> finished;
    for (std::size_t position = 0; position < operands.size(); ++position) {
      const uint value = operands[position];
      operands[position] = register_of(value);
      uses_[value] -= position < op.results ? 0 : 1;
      if (uses_[value] == 0 && !lasting_[value]) {
        finished.push_back(value);
      }
    }
    for (const uint value : finished) {
      free_[wide_[value] ? 1 : 0].push_back(registers_[value]);
    }
  }

  Register register_of(uint value) {
    Register& chosen = registers_[value];
    std::vector<Register>& free = free_[wide_[value] ? 1 : 0];
    if (chosen == none && !lasting_[value] && !free.empty()) {
      chosen = free.back();
      free.pop_back();
    } else if (chosen == none) {
      chosen = static_cast<Register>(kernel_.slots.size()) * slot_bytes;
      kernel_.slots.insert(kernel_.slots.end(), wide_[value] ? 2 : 1, wide_[value] ? 8 : 4);
    }
    return chosen;
  }

  Kernel& kernel_;
  std::vector<bool> wide_;
  std::vector<bool> lasting_;
  std::vector<uint> uses_;
  std::vector<Register> registers_;
  std::array<std::vector<Register>, 2> free_;
};

}  // namespace

void assign_registers(Kernel& kernel, std::vector<bool> wide, std::vector<bool> lasting) {
  Assigner(kernel, std::move(wide), std::move(lasting)).run();
}

}  // namespace gpulab::simulator
