#pragma once

#include <llvm/IR/Operator.h>

#include "workers/simulator/code/builder.hpp"
#include "workers/simulator/front/assignments.hpp"
#include "workers/simulator/front/sites.hpp"

namespace gpulab::simulator {

/// Turns one kernel into the machine's own code, with a value for each component of a vector.
/// Throws a `Refusal` at what is no OpenCL C.
class Translator {
 public:
  /// Adds what is wrong with the kernel's calls of printf to `features`. The notes on its
  /// assignments are for a journal.
  Translator(llvm::Function& kernel, std::vector<Feature>& features, bool with_notes = false);

  Kernel translate() &&;

 private:
  // translate_flow.cpp: blocks, edges and loops.
  void translate_block(const llvm::BasicBlock& block);
  void translate_exit(const llvm::Instruction& last);
  void add_edge(const llvm::BasicBlock& from, const llvm::BasicBlock& to, std::uint64_t value = 0);
  void describe_loops();
  void describe_branches();
  /// A number that tells apart the rounds of the loops around a barrier.
  Value rounds_of(const llvm::Loop* loop);

  // translate_values.cpp: constants, parameters and variables.
  Values values_of(const llvm::Value& value);
  Value scalar_of(const llvm::Value& value) { return values_of(value).front(); }
  /// An integer as an index of 64 bits.
  Value index_of(const llvm::Value& value);
  std::uint64_t bits_of_constant(const llvm::Constant& constant);
  void write_constant(const llvm::Constant& constant, Bytes& bytes, std::size_t place);
  uint object_for(const llvm::Value& variable);
  uint add_object(Object object);
  void add_parameters();
  void mark_written(const llvm::Value& pointer);
  /// Of a scalar, or of a vector's component.
  [[nodiscard]] unsigned bits_in(const llvm::Type* type) const;
  [[noreturn]] void refuse(Feature::Kind kind = Feature::Kind::compiler_extension,
                           std::string name = {}) const;

  // translate_arithmetic.cpp
  Values translate_instruction(const llvm::Instruction& instruction);
  Values translate_operation(const llvm::Operator& operation);
  Value binary(const llvm::Operator& operation, Value left, Value right);
  Value compare(const llvm::CmpInst& comparison, Value left, Value right);
  Value cast(const llvm::Operator& operation, Value value);
  Values reinterpret(const Values& parts, unsigned from_bits, unsigned to_bits);
  Values rearrange(const llvm::Instruction& instruction);

  // translate_accesses.cpp
  Value address_of(const llvm::GEPOperator& step);
  /// Starts a site for an access on the line of this instruction.
  void begin_access(Action action, std::uint64_t alignment);
  void check_subscripts(const llvm::Value& pointer, Value address);
  Values load(Value address, unsigned parts, unsigned bits);
  void store(const llvm::Value& pointer, Value address, const Values& parts, unsigned bits);
  Values translate_load(const llvm::LoadInst& access);
  void translate_store(const llvm::StoreInst& access);
  Values translate_vector_access(const llvm::CallInst& call, std::string_view name);
  Values translate_atomic(const llvm::CallInst& call, std::string_view name);
  void translate_copy(const llvm::CallInst& call);
  Values translate_async_copy(const llvm::CallInst& call);
  Values translate_image_call(const llvm::CallInst& call, std::string_view name);

  // translate_calls.cpp
  Values translate_call(const llvm::CallInst& call);
  std::optional<Value> translate_query(const llvm::CallInst& call, std::string_view name);
  std::optional<Values> translate_choice(const llvm::CallInst& call, std::string_view name);
  void translate_note(const Assignment& assignment);
  Values translate_print(const llvm::CallInst& call);
  Values translate_built_in(const llvm::CallInst& call, const std::string& name);
  /// For what takes the simulator a time for each lane.
  void charge_lanes(std::uint64_t steps);

  const llvm::Function& original_;
  llvm::Function& kernel_;
  const llvm::DataLayout& layout_;
  std::vector<Feature>& features_;
  Flow flow_;
  Sites sites_;
  Builder code_;
  llvm::DenseMap<const llvm::Value*, Values> values_;
  llvm::DenseMap<const llvm::Value*, uint> objects_;
  llvm::DenseMap<const llvm::BasicBlock*, uint> blocks_;
  llvm::DenseMap<const llvm::Loop*, uint> loops_;
  llvm::DenseMap<const llvm::Loop*, Value> rounds_;
  std::size_t object_bytes_ = 0;
  /// Memories that are written through a pointer of unknown origin.
  std::array<bool, 4> written_spaces_{};
};

}  // namespace gpulab::simulator
