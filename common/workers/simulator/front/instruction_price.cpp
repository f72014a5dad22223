#include "workers/simulator/front/instruction_price.hpp"

namespace gpulab::simulator {
namespace {

struct PricedName {
  std::string_view start;
  InstructionPrice price;
};

/// For each component. The first row that fits counts, and one transcendental is one `exp`.
constexpr std::array<PricedName, 39> priced_names{{
    {"get_global_id", {Effort::integer, 4}},
    {"get_local_id", {Effort::integer, 1}},
    {"get_group_id", {Effort::integer, 1}},
    {"get_", {}},
    {"__", {}},
    {"fabs", {}},
    {"shuffle", {}},
    {"prefetch", {}},
    {"native_", {Effort::special, 1}},
    {"half_", {Effort::special, 1}},
    {"fast_", {Effort::special, 1}},
    {"popcount", {Effort::special, 1}},
    {"clz", {Effort::special, 1}},
    {"rsqrt", {Effort::special, 1}},
    {"rint", {Effort::special, 1}},
    {"round", {Effort::special, 1}},
    {"floor", {Effort::special, 1}},
    {"ceil", {Effort::special, 1}},
    {"trunc", {Effort::special, 1}},
    {"sqrt", {Effort::float_division, 1}},
    {"length", {Effort::float_division, 3}},
    {"distance", {Effort::float_division, 3}},
    {"normalize", {Effort::float_division, 3}},
    {"hypot", {Effort::float_division, 3}},
    {"fmod", {Effort::float_division, 4}},
    {"rem", {Effort::float_division, 4}},
    {"exp", {Effort::transcendental, 1}},
    {"log", {Effort::transcendental, 2}},
    {"sin", {Effort::transcendental, 2.5}},
    {"cos", {Effort::transcendental, 2.5}},
    {"tan", {Effort::transcendental, 3}},
    {"asin", {Effort::transcendental, 3}},
    {"acos", {Effort::transcendental, 3}},
    {"atan", {Effort::transcendental, 3}},
    {"erf", {Effort::transcendental, 3}},
    {"cbrt", {Effort::transcendental, 2}},
    {"pow", {Effort::transcendental, 6}},
    {"clamp", {Effort::integer, 2}},
    {"cross", {Effort::floating, 2}},
}};

/// One plain operation on a component of this type.
InstructionPrice plain_price(const llvm::Type& type) {
  if (type.isFPOrFPVectorTy()) {
    return {type.getScalarSizeInBits() == 64 ? Effort::double_precision : Effort::floating, 1};
  }
  return {Effort::integer, type.getScalarSizeInBits() == 64 ? 2.0 : 1.0};
}

InstructionPrice call_price(const llvm::CallInst& call) {
  if (role_of(call) != Role::other || call.getType()->isVoidTy() || call.arg_empty()) {
    return {};
  }
  const std::string name = called_name(call);
  const llvm::Type& argument = *call.getArgOperand(0)->getType();
  if (name.starts_with("convert_")) {
    return {argument.isFPOrFPVectorTy() == call.getType()->isFPOrFPVectorTy() ? Effort::integer
                                                                              : Effort::special,
            1};
  }
  for (const auto& [start, price] : priced_names) {
    if (name.starts_with(start)) {
      return {price.effort, price.amount * (argument.getScalarSizeInBits() == 64 ? 2 : 1)};
    }
  }
  InstructionPrice price = plain_price(argument);
  // A dot product takes one for each component of its arguments.
  price.amount *= call.getType()->isVectorTy() ? 1 : width_of(&argument);
  return price;
}

/// A known divisor becomes a shift, or else a multiplication and shifts.
InstructionPrice division_price(const llvm::Instruction& division, bool has_known_divisor) {
  const double words = plain_price(*division.getType()).amount;
  if (!has_known_divisor) {
    return {Effort::division, words};
  }
  const auto* divisor = llvm::dyn_cast<llvm::ConstantInt>(division.getOperand(1));
  const bool is_unsigned = division.getOpcode() == llvm::Instruction::UDiv ||
                           division.getOpcode() == llvm::Instruction::URem;
  const bool shifts = divisor == nullptr || divisor->getValue().isPowerOf2();
  return {Effort::integer, shifts && is_unsigned ? words : 3 * words};
}

InstructionPrice component_price(const llvm::Instruction& instruction, bool has_known_divisor) {
  using Code = llvm::Instruction;
  if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
    return call_price(*call);
  }
  if (instruction.isIntDivRem()) {
    return division_price(instruction, has_known_divisor);
  }
  switch (instruction.getOpcode()) {
    case Code::FDiv:
      return {Effort::float_division, 1};
    case Code::FPToSI:
    case Code::FPToUI:
    case Code::SIToFP:
    case Code::UIToFP:
    case Code::FPExt:
    case Code::FPTrunc:
      return {Effort::special, 1};
    case Code::GetElementPtr:
    case Code::Select:
      return {Effort::integer, 1};
    default:
      break;
  }
  if (instruction.isTerminator()) {
    return {Effort::integer, instruction.getNumSuccessors() > 1 ? 1.0 : 0.0};
  }
  return instruction.isBinaryOp() || llvm::isa<llvm::CmpInst>(instruction)
             ? plain_price(*instruction.getOperand(0)->getType())
             : InstructionPrice{};
}

}  // namespace

InstructionPrice price_of(const llvm::Instruction& instruction, bool has_known_divisor) {
  InstructionPrice price = component_price(instruction, has_known_divisor);
  price.amount *= width_of(instruction.getType());
  return price;
}

}  // namespace gpulab::simulator
