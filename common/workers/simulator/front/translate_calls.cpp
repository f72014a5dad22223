#include <llvm/Analysis/ValueTracking.h>

#include "workers/simulator/front/translator.hpp"

namespace gpulab::simulator {
namespace {

struct Query {
  std::string_view name;
  Input::Kind kind;
  /// The answer for a dimension that no launch has.
  std::uint64_t beyond;
};

constexpr std::array<Query, 7> queries{{
    {"get_global_id", Input::Kind::global_id, 0},
    {"get_local_id", Input::Kind::local_id, 0},
    {"get_group_id", Input::Kind::group_id, 0},
    {"get_global_offset", Input::Kind::global_offset, 0},
    {"get_global_size", Input::Kind::global_size, 1},
    {"get_local_size", Input::Kind::local_size, 1},
    {"get_num_groups", Input::Kind::group_count, 1},
}};

Type printed_type(const llvm::Type* type, unsigned bits) {
  const Scalar integer = bits == 64   ? Scalar::i64
                         : bits == 16 ? Scalar::i16
                         : bits == 8  ? Scalar::i8
                                      : Scalar::i32;
  return {!type->isFPOrFPVectorTy() ? integer
          : bits == 64              ? Scalar::f64
                                    : Scalar::f32,
          width_of(type), type->isPointerTy()};
}

/// Built-ins that take the simulator no longer than an operator or a few.
bool is_quick(std::string_view name) {
  constexpr std::array<std::string_view, 12> quick{"min",  "max", "clamp", "mad",   "fabs", "fmin",
                                                   "fmax", "abs", "mul24", "mad24", "mix",  "dot"};
  return llvm::is_contained(quick, name);
}

}  // namespace

void Translator::charge_lanes(std::uint64_t steps) {
  uint& sum = code_.kernel.blocks[code_.block].lane_steps;
  sum = static_cast<uint>(std::min<std::uint64_t>(sum + steps, none));
}

Values Translator::translate_call(const llvm::CallInst& call) {
  const std::string name = called_name(call);
  const llvm::Function& callee = *callee_of(call);
  switch (role_of(call)) {
    case Role::load:
    case Role::store:
      return name.starts_with('v') ? translate_vector_access(call, name)
                                   : translate_image_call(call, name);
    case Role::atomic:
      return translate_atomic(call, name);
    case Role::copy:
      translate_copy(call);
      return {};
    case Role::async_copy:
      return translate_async_copy(call);
    case Role::fence:
      code_.emit(Opcode::fence, {}, {});
      return {};
    case Role::print:
      return translate_print(call);
    default:
      break;
  }
  if (const std::optional<Assignment> assignment = assignment_noted_by(call)) {
    translate_note(*assignment);
    return {};
  }
  if (name == "prefetch" || name == "read_mem_fence") {
    return {};
  }
  if (name == "__translate_sampler_initializer") {
    return {code_.resize(scalar_of(*call.getArgOperand(0)), 32, 64)};
  }
  if (name.starts_with("get_image_")) {
    return translate_image_call(call, name);
  }
  if (const std::optional<Value> answer = translate_query(call, name)) {
    return {*answer};
  }
  if (std::optional<Values> choice = translate_choice(call, name)) {
    return *choice;
  }
  if (!callee.isIntrinsic()) {
    return translate_built_in(call, name);
  }
  if (!name.starts_with("llvm.fmuladd") || bits_in(call.getType()) < 32) {
    refuse();
  }
  Values results = values_of(*call.getArgOperand(0));
  const Values factors = values_of(*call.getArgOperand(1));
  const Values addends = values_of(*call.getArgOperand(2));
  for (std::size_t part = 0; part < results.size(); ++part) {
    results[part] =
        code_.apply(Operator::float_multiply_add, {results[part], factors[part], addends[part]});
  }
  return results;
}

std::optional<Value> Translator::translate_query(const llvm::CallInst& call,
                                                 std::string_view name) {
  if (name == "get_work_dim") {
    return code_.input(Input::Kind::dimensions, 0, 0, 32);
  }
  const auto* query = llvm::find_if(queries, [&](const Query& one) { return one.name == name; });
  if (query == queries.end()) {
    return std::nullopt;
  }
  const auto along = [&](std::uint64_t axis) {
    return axis < 3 ? code_.input(query->kind, 0, static_cast<uint>(axis), 64)
                    : code_.constant(query->beyond, 64);
  };
  const llvm::Value& axis = *call.getArgOperand(0);
  if (const auto* fixed = llvm::dyn_cast<llvm::ConstantInt>(&axis)) {
    return along(fixed->getZExtValue());
  }
  return code_.pick(scalar_of(axis), Values{along(0), along(1), along(2), along(3)});
}

/// The built-ins that only move values. As operators, they let an unset value be followed exactly.
std::optional<Values> Translator::translate_choice(const llvm::CallInst& call,
                                                   std::string_view name) {
  if (name != "select" && name != "bitselect" && !name.starts_with("shuffle")) {
    return std::nullopt;
  }
  const llvm::Value& control = *call.getArgOperand(call.arg_size() - 1);
  const unsigned bits = bits_in(control.getType());
  const auto masked = [&](Value value, std::uint64_t mask) {
    return code_.apply(Operator::bit_and, {value, code_.constant(mask, bits)});
  };
  Values first = values_of(*call.getArgOperand(0));
  const Values second = call.arg_size() == 3 ? values_of(*call.getArgOperand(1)) : Values{};
  Values results = values_of(control);
  if (name.starts_with("shuffle")) {
    llvm::append_range(first, second);
    for (Value& result : results) {
      result = code_.pick(masked(result, first.size() - 1), first);
    }
    return results;
  }
  const std::uint64_t all = ~std::uint64_t{0} >> (64 - bits);
  for (std::size_t part = 0; part < results.size(); ++part) {
    const Value choice = results[part];
    if (name == "select") {
      // In a vector only the highest bit counts.
      const Value test = results.size() == 1 ? choice : masked(choice, all ^ all >> 1U);
      const Value taken = code_.apply(Operator::unequal, {test, code_.constant(0, bits)});
      results[part] = code_.apply(Operator::select, {taken, second[part], first[part]});
    } else {
      const Value others = code_.apply(Operator::bit_xor, {choice, code_.constant(all, bits)});
      results[part] =
          code_.apply(Operator::bit_or, {code_.apply(Operator::bit_and, {first[part], others}),
                                         code_.apply(Operator::bit_and, {second[part], choice})});
    }
  }
  return results;
}

void Translator::translate_note(const Assignment& assignment) {
  if (assignment.value != nullptr) {
    Kernel& kernel = code_.kernel;
    kernel.sites[code_.site].line = assignment.line;
    code_.emit(Opcode::assigned, {}, values_of(*assignment.value),
               static_cast<uint>(kernel.variables.size()));
    kernel.variables.push_back(assignment.variable);
  }
}

Values Translator::translate_print(const llvm::CallInst& call) {
  constexpr unsigned most_arguments = 1000;
  llvm::StringRef format;
  const bool is_literal = llvm::getConstantStringInfo(call.getArgOperand(0), format);
  if (call.arg_size() > most_arguments) {
    refuse(Feature::Kind::too_large, original_.getName().str());
  }
  Print print{format.str(), {}};
  Values arguments;
  for (const llvm::Value* argument : llvm::drop_begin(call.args())) {
    const llvm::Type* type = argument->getType();
    llvm::StringRef text;
    // A choice between two literals is sound too, though its text is not known here.
    const bool is_text = type->isPointerTy() && space_of(*argument) == Space::constant;
    if (is_text && !llvm::getConstantStringInfo(argument, text)) {
      text = "(text)";
    }
    print.arguments.push_back({printed_type(type, bits_in(type)), is_text, text.str()});
    llvm::append_range(arguments, values_of(*argument));
  }
  const std::string fault = is_literal ? format_fault(print.format, print.arguments)
                                       : "The format must be a string literal.";
  if (!fault.empty()) {
    features_.push_back({Feature::Kind::bad_format, fault, line_of(call)});
  }
  code_.emit(Opcode::print, {}, arguments, static_cast<uint>(code_.kernel.prints.size()));
  code_.kernel.prints.push_back(std::move(print));
  return {code_.constant(0, 32)};
}

Values Translator::translate_built_in(const llvm::CallInst& call, const std::string& name) {
  const std::vector<Type> types = parameter_types(*callee_of(call));
  const std::optional<BuiltIn> function = find_built_in(name, types);
  if (!function || call.getType()->isVoidTy()) {
    refuse(Feature::Kind::undefined_function, name);
  }
  const bool has_pointer = !types.empty() && types.back().pointer;
  std::vector<Values> given;
  for (unsigned position = 0; position + (has_pointer ? 1 : 0) < call.arg_size(); ++position) {
    given.push_back(values_of(*call.getArgOperand(position)));
  }
  Values results(width_of(call.getType()));
  std::generate(results.begin(), results.end(),
                [&] { return code_.fresh(bits_in(call.getType())); });
  const bool converts = name.starts_with("convert_") || name == "popcount";
  charge_lanes(is_quick(name) ? 0 : (converts ? 1 : 4) * results.size());

  if (function->spread == BuiltIn::Spread::whole) {
    Values arguments;
    for (const Values& parts : given) {
      llvm::append_range(arguments, parts);
    }
    code_.call(*function, results, arguments);
    return results;
  }
  const unsigned second_bits = has_pointer ? 8 * bytes_in(types.back().scalar) : 0;
  Values seconds;
  for (std::size_t part = 0; part < results.size(); ++part) {
    Values outputs{results[part]};
    if (has_pointer) {
      outputs.push_back(seconds.emplace_back(code_.fresh(second_bits)));
    }
    Values arguments;
    for (const Values& parts : given) {
      arguments.push_back(parts[part % parts.size()]);
    }
    code_.call(*function, outputs, arguments);
  }
  if (has_pointer) {
    const llvm::Value& pointer = *call.getArgOperand(call.arg_size() - 1);
    begin_access(Action::write, second_bits / 8);
    store(pointer, scalar_of(pointer), seconds, second_bits);
  }
  return results;
}

}  // namespace gpulab::simulator
