#include "workers/simulator/front/translator.hpp"

namespace gpulab::simulator {
namespace {

using Instruction = llvm::Instruction;

constexpr Scalar integer_of(unsigned bits, bool with_sign) {
  return static_cast<Scalar>(2 * std::countr_zero(std::max(bits, 8U) / 8) + (with_sign ? 0 : 1));
}

constexpr Scalar floating_of(unsigned bits) {
  return bits == 16 ? Scalar::f16 : bits == 32 ? Scalar::f32 : Scalar::f64;
}

constexpr std::array<std::pair<unsigned, Operator>, 17> binary_operators{{
    {Instruction::Add, Operator::add},
    {Instruction::Sub, Operator::subtract},
    {Instruction::Mul, Operator::multiply},
    {Instruction::And, Operator::bit_and},
    {Instruction::Or, Operator::bit_or},
    {Instruction::Xor, Operator::bit_xor},
    {Instruction::Shl, Operator::shift_left},
    {Instruction::LShr, Operator::shift_right},
    {Instruction::AShr, Operator::shift_right_signed},
    {Instruction::UDiv, Operator::divide},
    {Instruction::SDiv, Operator::divide_signed},
    {Instruction::URem, Operator::remainder},
    {Instruction::SRem, Operator::remainder_signed},
    {Instruction::FAdd, Operator::float_add},
    {Instruction::FSub, Operator::float_subtract},
    {Instruction::FMul, Operator::float_multiply},
    {Instruction::FDiv, Operator::float_divide},
}};

constexpr std::array<std::pair<llvm::CmpInst::Predicate, Operator>, 10> comparisons{{
    {llvm::CmpInst::ICMP_EQ, Operator::equal},
    {llvm::CmpInst::ICMP_NE, Operator::unequal},
    {llvm::CmpInst::ICMP_ULT, Operator::less},
    {llvm::CmpInst::ICMP_ULE, Operator::at_most},
    {llvm::CmpInst::ICMP_SLT, Operator::less_signed},
    {llvm::CmpInst::ICMP_SLE, Operator::at_most_signed},
    {llvm::CmpInst::FCMP_OEQ, Operator::float_equal},
    {llvm::CmpInst::FCMP_UNE, Operator::float_unequal},
    {llvm::CmpInst::FCMP_OLT, Operator::float_less},
    {llvm::CmpInst::FCMP_OLE, Operator::float_at_most},
}};

}  // namespace

Values Translator::translate_instruction(const llvm::Instruction& instruction) {
  switch (instruction.getOpcode()) {
    case Instruction::Alloca:
      if (!llvm::cast<llvm::AllocaInst>(instruction).isStaticAlloca() ||
          llvm::cast<llvm::AllocaInst>(instruction).isArrayAllocation()) {
        refuse();
      }
      return {code_.constant(start_of(object_for(instruction)), 64)};
    case Instruction::Freeze: {
      Values parts(width_of(instruction.getType()));
      for (Value& part : parts) {
        part = code_.fresh(bits_in(instruction.getType()));
        code_.emit(Opcode::unset, {part}, {}, object_for(instruction));
      }
      return parts;
    }
    case Instruction::Load:
      return translate_load(llvm::cast<llvm::LoadInst>(instruction));
    case Instruction::Store:
      translate_store(llvm::cast<llvm::StoreInst>(instruction));
      return {};
    case Instruction::Call:
      return translate_call(llvm::cast<llvm::CallInst>(instruction));
    case Instruction::ExtractElement:
    case Instruction::InsertElement:
    case Instruction::ShuffleVector:
      return rearrange(instruction);
    default:
      return translate_operation(llvm::cast<llvm::Operator>(instruction));
  }
}

Values Translator::translate_operation(const llvm::Operator& operation) {
  const unsigned opcode = operation.getOpcode();
  const unsigned bits = bits_in(operation.getType());
  if (const auto* step = llvm::dyn_cast<llvm::GEPOperator>(&operation)) {
    return {address_of(*step)};
  }
  std::vector<Values> operands;
  for (const llvm::Value* operand : operation.operand_values()) {
    operands.push_back(values_of(*operand));
  }
  if (opcode == Instruction::BitCast) {
    return reinterpret(operands[0], bits_in(operation.getOperand(0)->getType()), bits);
  }

  Values results;
  for (std::size_t part = 0; part < width_of(operation.getType()); ++part) {
    const auto operand = [&](std::size_t position) {
      return operands[position][part % operands[position].size()];
    };
    if (Instruction::isCast(opcode)) {
      results.push_back(cast(operation, operand(0)));
    } else if (Instruction::isBinaryOp(opcode)) {
      results.push_back(binary(operation, operand(0), operand(1)));
    } else if (const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(&operation)) {
      results.push_back(compare(*comparison, operand(0), operand(1)));
    } else if (opcode == Instruction::Select) {
      results.push_back(code_.apply(Operator::select, {operand(0), operand(1), operand(2)}));
    } else if (opcode == Instruction::FNeg) {
      results.push_back(code_.apply(
          Operator::bit_xor, {operand(0), code_.constant(std::uint64_t{1} << (bits - 1), bits)}));
    } else {
      refuse();
    }
  }
  return results;
}

Value Translator::binary(const llvm::Operator& operation, Value left, Value right) {
  const unsigned bits = bits_in(operation.getType());
  const auto* row = llvm::find_if(
      binary_operators, [&](const auto& entry) { return entry.first == operation.getOpcode(); });
  if (row == binary_operators.end() || operation.getType()->getScalarType()->is16bitFPTy()) {
    refuse();
  }
  const Operator chosen = row->second;
  const auto* divisor = llvm::dyn_cast<llvm::ConstantInt>(operation.getOperand(1));
  if ((chosen == Operator::divide || chosen == Operator::remainder) && divisor != nullptr &&
      divisor->getValue().isPowerOf2()) {
    return chosen == Operator::divide
               ? code_.apply(Operator::shift_right,
                             {left, code_.constant(divisor->getValue().logBase2(), bits)})
               : code_.apply(Operator::bit_and,
                             {left, code_.constant(divisor->getZExtValue() - 1, bits)});
  }
  charge_lanes(opcode_of(chosen) == Opcode::divide ? 1 : 0);
  if (bits >= 32) {
    return code_.apply(chosen, {left, right});
  }
  const bool with_sign = chosen == Operator::shift_right_signed ||
                         chosen == Operator::divide_signed || chosen == Operator::remainder_signed;
  return code_.resize(code_.apply(chosen, {code_.resize(left, bits, 32, with_sign),
                                           code_.resize(right, bits, 32, with_sign)}),
                      32, bits);
}

Value Translator::compare(const llvm::CmpInst& comparison, Value left, Value right) {
  const llvm::Type* type = comparison.getOperand(0)->getType();
  if (const unsigned bits = bits_in(type); bits < 32) {
    left = code_.resize(left, bits, 32, comparison.isSigned());
    right = code_.resize(right, bits, 32, comparison.isSigned());
  }
  for (const auto& [predicate, chosen] : comparisons) {
    if (predicate == comparison.getPredicate() && !type->getScalarType()->is16bitFPTy()) {
      return code_.apply(chosen, {left, right});
    }
    if (predicate == comparison.getSwappedPredicate() && !type->getScalarType()->is16bitFPTy()) {
      return code_.apply(chosen, {right, left});
    }
  }
  refuse();
}

Value Translator::cast(const llvm::Operator& operation, Value value) {
  const unsigned from = bits_in(operation.getOperand(0)->getType());
  const unsigned to = bits_in(operation.getType());
  const unsigned opcode = operation.getOpcode();
  switch (opcode) {
    case Instruction::FPToSI:
    case Instruction::FPToUI:
      return code_.call(conversion(floating_of(from), integer_of(to, opcode == Instruction::FPToSI),
                                   Rounding::toward_zero),
                        to, {value});
    case Instruction::SIToFP:
    case Instruction::UIToFP: {
      const bool with_sign = opcode == Instruction::SIToFP;
      const unsigned whole = std::max(from, 32U);
      return code_.call(
          conversion(integer_of(whole, with_sign), floating_of(to), Rounding::to_nearest_even), to,
          {code_.resize(value, from, whole, with_sign)});
    }
    case Instruction::FPTrunc:
    case Instruction::FPExt:
      return code_.call(conversion(floating_of(from), floating_of(to), Rounding::to_nearest_even),
                        to, {value});
    default:
      return code_.resize(value, from, to, opcode == Instruction::SExt);
  }
}

Values Translator::reinterpret(const Values& parts, unsigned from_bits, unsigned to_bits) {
  Values results;
  if (from_bits >= to_bits) {
    for (const Value part : parts) {
      for (unsigned shift = 0; shift < from_bits; shift += to_bits) {
        const Value lowered = shift == 0 ? part
                                         : code_.apply(Operator::shift_right,
                                                       {part, code_.constant(shift, from_bits)});
        results.push_back(code_.resize(lowered, from_bits, to_bits));
      }
    }
    return results;
  }
  unsigned shift = 0;
  for (const Value part : parts) {
    const Value widened = code_.resize(part, from_bits, to_bits);
    if (shift == 0) {
      results.push_back(widened);
    } else {
      const Value raised =
          code_.apply(Operator::shift_left, {widened, code_.constant(shift, to_bits)});
      results.back() = code_.apply(Operator::bit_or, {results.back(), raised});
    }
    shift = (shift + from_bits) % to_bits;
  }
  return results;
}

/// Moving components about takes no op, unless an index is only known at run time.
Values Translator::rearrange(const llvm::Instruction& instruction) {
  Values parts = values_of(*instruction.getOperand(0));
  if (const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction)) {
    llvm::append_range(parts, values_of(*instruction.getOperand(1)));
    const Value filler = code_.constant(0, bits_in(instruction.getType()));
    Values results;
    for (const int source : shuffle->getShuffleMask()) {
      results.push_back(source < 0 ? filler : parts[static_cast<std::size_t>(source)]);
    }
    return results;
  }
  const llvm::Value& index = *instruction.getOperand(instruction.getNumOperands() - 1);
  const auto* fixed = llvm::dyn_cast<llvm::ConstantInt>(&index);
  if (llvm::isa<llvm::ExtractElementInst>(instruction)) {
    return {fixed != nullptr ? parts[fixed->getZExtValue() % parts.size()]
                             : code_.pick(index_of(index), parts)};
  }
  const Value inserted = scalar_of(*instruction.getOperand(1));
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (fixed == nullptr) {
      const Value here = code_.apply(Operator::equal, {index_of(index), code_.constant(part, 64)});
      parts[part] = code_.apply(Operator::select, {here, inserted, parts[part]});
    } else if (fixed->getZExtValue() == part) {
      parts[part] = inserted;
    }
  }
  return parts;
}

}  // namespace gpulab::simulator
