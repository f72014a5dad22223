#pragma once

#include "workers/simulator/machine/doubts.hpp"

namespace gpulab::simulator {

/// Lanes that wait to run a block, or at its barrier.
struct Path {
  uint block = 0;
  LaneMask lanes = 0;
  /// It has stepped back, so that the others get a turn.
  bool resting = false;
  /// It goes round in a circle for as long as memory has this version. 0 if it does not.
  std::uint64_t stuck_at = 0;
};

/// Up to 32 work-items that run in lock step.
struct Warp {
  struct alignas(64) Slot {
    std::array<std::byte, slot_bytes> bytes;
  };

  Warp(const Kernel& kernel, uint first, uint group_items)
      : first_item(first),
        present(group_items - first >= warp_size ? all_lanes : lane_bits[group_items - first] - 1),
        slots(kernel.slots.size()),
        doubts(kernel.slots.size()),
        registers(kernel.operands.data()) {}

  [[nodiscard]] std::byte* file() { return reinterpret_cast<std::byte*>(slots.data()); }
  [[nodiscard]] Register result(const Op& op, uint position = 0) const {
    return registers[op.first_operand + position];
  }
  [[nodiscard]] Register argument(const Op& op, uint position) const {
    return result(op, op.results + position);
  }
  template <class T>
  [[nodiscard]] Word<T>* lanes(Register place) {
    return reinterpret_cast<Word<T>*>(file() + place);
  }
  /// One lane of a register whose lanes have `bytes` bytes, or would fit in 32 bits.
  [[nodiscard]] std::uint64_t get(Register place, unsigned lane, uint bytes) {
    return bytes == 8 ? lanes<std::uint64_t>(place)[lane] : lanes<uint>(place)[lane];
  }
  /// One lane of `Count` arguments of 32 bits, from the argument `first` on.
  template <std::size_t Count>
  [[nodiscard]] std::array<uint, Count> words(const Op& op, uint first, unsigned lane) {
    std::array<uint, Count> bits{};
    for (uint part = 0; part < Count; ++part) {
      bits[part] = lanes<uint>(argument(op, first + part))[lane];
    }
    return bits;
  }
  void set(Register place, unsigned lane, uint bytes, std::uint64_t bits) {
    if (bytes == 8) {
      lanes<std::uint64_t>(place)[lane] = bits;
    } else {
      lanes<uint>(place)[lane] = static_cast<uint>(bits);
    }
  }

  void start(const Path& path) {
    block = path.block;
    active = path.lanes;
    next_op = none;
  }

  /// Lanes that come to a block where others wait go on together with them.
  void add_path(const Path& path) {
    for (Path& known : paths) {
      if (known.block == path.block) {
        known = {path.block, known.lanes | path.lanes, known.resting && path.resting,
                 known.stuck_at == path.stuck_at ? path.stuck_at : 0};
        return;
      }
    }
    paths.push_back(path);
  }

  uint first_item;
  LaneMask present;
  std::vector<Slot> slots;
  Doubts doubts;
  const Register* registers;

  /// The lanes that run, or none; their block; and the op that comes next, or `none` at its start.
  LaneMask active = 0;
  uint block = 0;
  uint next_op = none;
  std::vector<Path> paths;
};

}  // namespace gpulab::simulator
