#pragma once

#include <limits>
#include <vector>

#include "protocol/outcome.hpp"

// What the analyses know of a kernel's code. Nothing in this folder needs LLVM or Oclgrind.

namespace gpulab::simulator {

/// In place of a site: a constant or an argument. In place of an item: the group as a whole.
constexpr uint none = std::numeric_limits<uint>::max();

enum class Operation : std::uint8_t {
  other,
  phi,
  /// The value of a private variable before its first assignment.
  unset_variable,
  allocate,
  load,
  store,
  copy,
  atomic,
  exchange,
  barrier,
  fence,
  async_copy,
  async_wait,
  branch,
  finish,
  select,
  /// `&` or an integer `*`: a zero on one side hides the other.
  absorbing,
  extract,
  insert,
  shuffle,
  /// A built-in that takes each lane from one argument or another.
  pick,
  print,
  // The queries for ids come last.
  global_id,
  local_id,
  group_id,
};

/// One instruction.
struct Site {
  Operation operation = Operation::other;
  int line = 0;
  uint block = 0;
  bool starts_block = false;
  /// Of the result, or for a store of the stored value.
  uint lanes = 1;
  /// The sites that made the operands; for a call, its arguments.
  std::vector<uint> operands;
  /// For a phi, the block that each operand comes from; for a shuffle, the lane that each takes.
  std::vector<uint> choices;
  /// For an allocation or an unset variable, itself. For a private access, its target if known.
  uint variable = none;

  bool counts_as_instruction = false;
  uint work = 0;
  /// The next work-item gets its turn after this.
  bool yields = false;
  /// A plain read that only serves as the first guess of a compare-and-swap, or the like.
  bool peeks = false;
  bool result_used = false;
  /// A branch that decides whether shared memory is written.
  bool guards_store = false;
};

struct Block {
  uint loop_depth = 0;
  bool heads_loop = false;
  int loop_line = 0;
  std::vector<uint> phis;
};

struct Code {
  std::vector<Site> sites;
  std::vector<Block> blocks;
  std::vector<Variable> private_variables;
};

}  // namespace gpulab::simulator
