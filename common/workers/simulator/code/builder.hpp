#pragma once

#include <map>
#include <span>
#include <tuple>

#include "workers/simulator/built_ins/built_ins.hpp"
#include "workers/simulator/code/operators.hpp"

namespace gpulab::simulator {

/// Stands for a register until all code is there. One op, one input or the edges into one block
/// give it its value.
using Value = uint;
using Values = std::vector<Value>;

/// Writes a kernel's ops, block by block, and at the end gives the values their registers.
class Builder {
 public:
  Kernel kernel;
  /// Where the next op goes, and the site that it gets.
  uint block = 0;
  uint site = 0;

  /// A value with lanes of this many bits, which is 64 or at most 32.
  Value fresh(unsigned bits);
  /// The same for a variable that edges give its value.
  Value merged(unsigned bits);
  Value input(Input::Kind kind, std::uint64_t number, uint part, unsigned bits);
  Value constant(std::uint64_t bits_of_value, unsigned bits);
  [[nodiscard]] bool is_wide(Value value) const { return wide_[value]; }

  Op make(Opcode opcode, const Values& results, const Values& arguments, uint detail = 0);
  void emit(Opcode opcode, const Values& results, const Values& arguments, uint detail = 0);
  void call(const BuiltIn& function, const Values& results, const Values& arguments);
  Value call(const BuiltIn& function, unsigned result_bits, const Values& arguments);
  Value apply(Operator operation, const Values& arguments);

  /// An integer of `from` bits as one of `to` bits.
  Value resize(Value value, unsigned from, unsigned to, bool with_sign = false);
  /// The address of an element. The index has 64 bits.
  Value element(Value address, Value index, std::uint64_t element_bytes);
  /// The choice with this index, or the last.
  Value pick(Value index, std::span<const Value> choices);
  /// Gives each first value its second, all at once.
  std::vector<Op> moves(std::vector<std::pair<Value, Value>> pairs);

  Kernel finish() &&;

 private:
  std::vector<bool> wide_;
  std::vector<bool> lasting_;
  std::map<std::tuple<Input::Kind, std::uint64_t, uint, uint>, Value> inputs_;
};

}  // namespace gpulab::simulator
