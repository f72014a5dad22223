#include "workers/simulator/code/builder.hpp"

#include <set>

#include "workers/simulator/code/registers.hpp"

namespace gpulab::simulator {

Value Builder::fresh(unsigned bits) {
  wide_.push_back(bits > 32);
  lasting_.push_back(false);
  return static_cast<Value>(wide_.size() - 1);
}

Value Builder::merged(unsigned bits) {
  const Value value = fresh(bits);
  lasting_[value] = true;
  return value;
}

Value Builder::input(Input::Kind kind, std::uint64_t number, uint part, unsigned bits) {
  const uint bytes = groups_for(bits, 8);
  const auto [entry, is_new] = inputs_.try_emplace({kind, number, part, bytes});
  if (is_new) {
    entry->second = merged(bits);
    kernel.inputs.push_back({kind, number, part, bytes, entry->second});
  }
  return entry->second;
}

Value Builder::constant(std::uint64_t bits_of_value, unsigned bits) {
  return input(Input::Kind::constant, bits_of_value, 0, bits > 32 ? 64 : 32);
}

Op Builder::make(Opcode opcode, const Values& results, const Values& arguments, uint detail) {
  const Op op{.detail = detail,
              .site = site,
              .first_operand = static_cast<uint>(kernel.operands.size()),
              .arguments = static_cast<std::uint16_t>(arguments.size()),
              .results = static_cast<std::uint8_t>(results.size()),
              .opcode = opcode};
  kernel.operands.insert(kernel.operands.end(), results.begin(), results.end());
  kernel.operands.insert(kernel.operands.end(), arguments.begin(), arguments.end());
  return op;
}

void Builder::emit(Opcode opcode, const Values& results, const Values& arguments, uint detail) {
  kernel.blocks[block].ops.push_back(make(opcode, results, arguments, detail));
}

void Builder::call(const BuiltIn& function, const Values& results, const Values& arguments) {
  emit(Opcode::compute, results, arguments, function.detail);
  kernel.blocks[block].ops.back().compute = function.compute;
}

Value Builder::call(const BuiltIn& function, unsigned result_bits, const Values& arguments) {
  const Value result = fresh(result_bits);
  call(function, Values{result}, arguments);
  return result;
}

Value Builder::apply(Operator operation, const Values& arguments) {
  const bool wide = is_wide(arguments.back());
  const Value result = call({compute_of(operation, wide), wide ? 8U : 4U},
                            wide && operation < Operator::equal ? 64 : 32, arguments);
  kernel.blocks[block].ops.back().opcode = opcode_of(operation);
  return result;
}

Value Builder::resize(Value value, unsigned from, unsigned to, bool with_sign) {
  const bool extends_sign = with_sign && to > from;
  if (from == 64 && to < 64) {
    value = call({narrowing()}, 32, {value});
  } else if (extends_sign && from < 32) {
    value = call({sign_extension(), 32 - from}, 32, {value});
  }
  if (to == 64 && from < 64) {
    return call({widening(with_sign)}, 64, {value});
  }
  return to < 32 && (to < from || extends_sign)
             ? apply(Operator::bit_and, {value, constant((1U << to) - 1, 32)})
             : value;
}

Value Builder::element(Value address, Value index, std::uint64_t element_bytes) {
  if (std::has_single_bit(element_bytes)) {
    return call({indexing(), static_cast<uint>(std::countr_zero(element_bytes))}, 64,
                {address, index});
  }
  return element(address, apply(Operator::multiply, {index, constant(element_bytes, 64)}), 1);
}

Value Builder::pick(Value index, std::span<const Value> choices) {
  Value result = choices.back();
  for (std::size_t choice = 0; choice + 1 < choices.size(); ++choice) {
    const Value chosen =
        apply(Operator::equal, {index, constant(choice, is_wide(index) ? 64 : 32)});
    result = apply(Operator::select, {chosen, choices[choice], result});
  }
  return result;
}

std::vector<Op> Builder::moves(std::vector<std::pair<Value, Value>> pairs) {
  std::erase_if(pairs, [](const auto& pair) { return pair.first == pair.second; });
  std::set<Value> targets;
  for (const auto& [target, source] : pairs) {
    targets.insert(target);
  }
  std::vector<Op> ops;
  const auto move = [&](Value target, Value source) {
    ops.push_back(make(Opcode::move, {target}, {source}, is_wide(source) ? 8 : 4));
  };
  for (auto& [target, source] : pairs) {
    if (targets.contains(source)) {
      const Value saved = fresh(is_wide(source) ? 64 : 32);
      move(saved, source);
      source = saved;
    }
  }
  for (const auto& [target, source] : pairs) {
    move(target, source);
  }
  return ops;
}

Kernel Builder::finish() && {
  assign_registers(kernel, std::move(wide_), std::move(lasting_));
  return std::move(kernel);
}

}  // namespace gpulab::simulator
