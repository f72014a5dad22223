#include <llvm/IR/GetElementPtrTypeIterator.h>

#include "workers/simulator/front/lower.hpp"
#include "workers/simulator/front/translator.hpp"

namespace gpulab::simulator {
namespace {

/// The array type that a step subscripts with its second index, or null.
llvm::ArrayType* subscripted_array(const llvm::GEPOperator& step) {
  return step.getNumIndices() == 2 ? llvm::dyn_cast<llvm::ArrayType>(step.getSourceElementType())
                                   : nullptr;
}

bool is_whole_variable(const llvm::Value& pointer, const llvm::Type* type) {
  const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(&pointer);
  const auto* allocation = llvm::dyn_cast<llvm::AllocaInst>(&pointer);
  return (global != nullptr && global->getValueType() == type) ||
         (allocation != nullptr && allocation->getAllocatedType() == type);
}

constexpr std::array<std::pair<std::string_view, Atomic::Kind>, 11> atomic_kinds{{
    {"_add", Atomic::Kind::add},
    {"_sub", Atomic::Kind::add},
    {"_inc", Atomic::Kind::add},
    {"_dec", Atomic::Kind::add},
    {"_xchg", Atomic::Kind::exchange},
    {"_cmpxchg", Atomic::Kind::compare_exchange},
    {"_min", Atomic::Kind::min},
    {"_max", Atomic::Kind::max},
    {"_and", Atomic::Kind::all},
    {"_or", Atomic::Kind::any},
    {"_xor", Atomic::Kind::toggle},
}};

constexpr unsigned stored_width(unsigned width) { return width == 3 ? 4 : width; }

}  // namespace

Value Translator::address_of(const llvm::GEPOperator& step) {
  if (step.getType()->isVectorTy()) {
    refuse();
  }
  Value address = scalar_of(*step.getPointerOperand());
  std::uint64_t fixed_bytes = 0;
  for (auto level = llvm::gep_type_begin(step); level != llvm::gep_type_end(step); ++level) {
    const auto* fixed = llvm::dyn_cast<llvm::ConstantInt>(level.getOperand());
    if (llvm::StructType* structure = level.getStructTypeOrNull()) {
      fixed_bytes += layout_.getStructLayout(structure)->getElementOffset(
          static_cast<unsigned>(fixed->getZExtValue()));
      continue;
    }
    const std::uint64_t bytes = layout_.getTypeAllocSize(level.getIndexedType());
    if (fixed != nullptr && fixed->getBitWidth() <= 64) {
      fixed_bytes += bytes * static_cast<std::uint64_t>(fixed->getSExtValue());
    } else {
      address = code_.element(address, index_of(*level.getOperand()), bytes);
    }
  }
  return fixed_bytes == 0 ? address : code_.element(address, code_.constant(fixed_bytes, 64), 1);
}

void Translator::begin_access(Action action, std::uint64_t alignment) {
  Site site = code_.kernel.sites[code_.site];
  site.action = action;
  site.alignment = static_cast<uint>(std::min<std::uint64_t>(alignment, 128));
  site.work = 0;
  site.counts_as_instruction = false;
  code_.site = static_cast<uint>(code_.kernel.sites.size());
  code_.kernel.sites.push_back(site);
}

/// Only subscripts that lead straight to the access count. Arithmetic on a pointer ends the search,
/// since whoever has taken a pointer to the cells means to count across rows.
void Translator::check_subscripts(const llvm::Value& pointer, Value address) {
  for (const auto* step = llvm::dyn_cast<llvm::GEPOperator>(&pointer); step != nullptr;
       step = llvm::dyn_cast<llvm::GEPOperator>(step->getPointerOperand())) {
    const auto* first = step->getNumIndices() < 2
                            ? nullptr
                            : llvm::dyn_cast<llvm::ConstantInt>(step->getOperand(1));
    if (first == nullptr || !first->isZero()) {
      return;
    }
    llvm::ArrayType* row = subscripted_array(*step);
    if (row == nullptr || row->getNumElements() == 0 ||
        is_whole_variable(*step->getPointerOperand(), row)) {
      continue;
    }
    const auto* fixed = llvm::dyn_cast<llvm::ConstantInt>(step->getOperand(2));
    if (fixed == nullptr || fixed->getValue().uge(row->getNumElements())) {
      std::vector<Row>& rows = code_.kernel.rows;
      rows.push_back({row->getNumElements(), layout_.getTypeAllocSize(row->getElementType())});
      code_.emit(Opcode::subscript, {},
                 {address, scalar_of(*step->getPointerOperand()), index_of(*step->getOperand(2))},
                 static_cast<uint>(rows.size() - 1));
    }
  }
}

Values Translator::load(Value address, unsigned parts, unsigned bits) {
  Values results(parts);
  std::generate(results.begin(), results.end(), [&] { return code_.fresh(bits); });
  code_.emit(Opcode::load, results, {address}, groups_for(bits, 8));
  charge_lanes(parts);
  return results;
}

void Translator::store(const llvm::Value& pointer, Value address, const Values& parts,
                       unsigned bits) {
  // Warps that take turns around every store are close to a GPU's, so a racy kernel is marked on
  // the output that a GPU would most likely give.
  const auto take_turns = [&] {
    if (space_of(pointer) != Space::private_memory) {
      code_.emit(Opcode::yield, {}, {});
    }
  };
  Values arguments{address};
  llvm::append_range(arguments, parts);
  take_turns();
  code_.emit(Opcode::store, {}, arguments, groups_for(bits, 8));
  take_turns();
  charge_lanes(1 + parts.size());
}

Values Translator::translate_load(const llvm::LoadInst& access) {
  const unsigned bits = bits_in(access.getType());
  const unsigned width = width_of(access.getType());
  const unsigned wanted = components_of(access) & ((1U << width) - 1);
  Values parts(width, code_.constant(0, bits));
  if (wanted != 0) {
    const auto first = static_cast<unsigned>(std::countr_zero(wanted));
    const auto end = static_cast<unsigned>(std::bit_width(wanted));
    const Value start = scalar_of(*access.getPointerOperand());
    begin_access(Action::read, end - first == width ? access.getAlign().value() : 1);
    check_subscripts(*access.getPointerOperand(), start);
    const Value address =
        first == 0 ? start : code_.element(start, code_.constant(first, 64), bits / 8);
    llvm::copy(load(address, end - first, bits), parts.begin() + first);
  }
  return parts;
}

void Translator::translate_store(const llvm::StoreInst& access) {
  const llvm::Value& pointer = *access.getPointerOperand();
  const unsigned bits = bits_in(access.getValueOperand()->getType());
  const Values parts = values_of(*access.getValueOperand());
  const unsigned all = (1U << parts.size()) - 1;
  const Value start = scalar_of(pointer);
  unsigned left = components_of(access) & all;
  begin_access(Action::write, left == all ? access.getAlign().value() : 1);
  check_subscripts(pointer, start);
  while (left != 0) {
    const auto first = static_cast<unsigned>(std::countr_zero(left));
    const unsigned end = first + static_cast<unsigned>(std::countr_one(left >> first));
    store(pointer, first == 0 ? start : code_.element(start, code_.constant(first, 64), bits / 8),
          {parts.begin() + first, parts.begin() + end}, bits);
    left &= ~0U << end;
  }
}

/// vload4, vstorea_half3_rtz and their kin.
Values Translator::translate_vector_access(const llvm::CallInst& call, std::string_view name) {
  const bool stores = name.starts_with("vstore");
  const llvm::Type* type = stores ? call.getArgOperand(0)->getType() : call.getType();
  const llvm::Value& pointer = *call.getArgOperand(stores ? 2 : 1);
  const bool halves = name.find("_half") != std::string_view::npos;
  const bool aligned = name.find("a_half") != std::string_view::npos;
  const unsigned bits = halves ? 16 : bits_in(type);
  const unsigned width = width_of(type);
  const unsigned stride = bits / 8 * (aligned ? stored_width(width) : width);
  const Value address =
      code_.element(scalar_of(pointer), scalar_of(*call.getArgOperand(stores ? 1 : 0)), stride);

  const Scalar real = bits_in(type) == 64 ? Scalar::f64 : Scalar::f32;
  const auto convert = [&](Values parts, Scalar from, Scalar to) {
    const Rounding rounding = rounding_in(name).value_or(Rounding::to_nearest_even);
    for (std::size_t part = 0; halves && part < parts.size(); ++part) {
      parts[part] = code_.call(conversion(from, to, rounding), 8 * bytes_in(to), {parts[part]});
      charge_lanes(2);
    }
    return parts;
  };
  begin_access(stores ? Action::write : Action::read, aligned ? stride : bits / 8);
  if (!stores) {
    return convert(load(address, width, bits), Scalar::f16, real);
  }
  store(pointer, address, convert(values_of(*call.getArgOperand(0)), real, Scalar::f16), bits);
  return {};
}

Values Translator::translate_atomic(const llvm::CallInst& call, std::string_view name) {
  const auto* row =
      llvm::find_if(atomic_kinds, [&](const auto& entry) { return name.ends_with(entry.first); });
  if (row == atomic_kinds.end()) {
    refuse(Feature::Kind::undefined_function, std::string(name));
  }
  const unsigned bits = bits_in(call.getType());
  const Value address = scalar_of(*call.getArgOperand(0));
  Value operand = call.arg_size() == 1 ? code_.constant(1, bits)
                                       : scalar_of(*call.getArgOperand(call.arg_size() - 1));
  if (name.ends_with("_sub") || name.ends_with("_dec")) {
    operand = code_.apply(Operator::subtract, {code_.constant(0, bits), operand});
  }
  const Value compared = call.arg_size() == 3 ? scalar_of(*call.getArgOperand(1)) : operand;
  const Value result = code_.fresh(bits);
  begin_access(Action::atomic, bits / 8);
  check_subscripts(*call.getArgOperand(0), address);
  code_.emit(Opcode::atomic, {result}, {address, operand, compared},
             pack_detail(Atomic{row->second, parameter_types(*callee_of(call))[0].scalar}));
  charge_lanes(2);
  return {result};
}

/// The compiler's own copies and fills, of structures and of arrays' first values.
void Translator::translate_copy(const llvm::CallInst& call) {
  constexpr std::uint64_t longest = 1U << 24U;
  const bool fills = called_name(call).starts_with("llvm.memset");
  const auto* length = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(2));
  if (length == nullptr || length->getZExtValue() > longest ||
      (fills && !llvm::isa<llvm::ConstantInt>(call.getArgOperand(1)))) {
    refuse();
  }
  const auto bytes = static_cast<uint>(length->getZExtValue());
  const Values arguments{scalar_of(*call.getArgOperand(0)), scalar_of(*call.getArgOperand(1))};
  begin_access(fills ? Action::write : Action::read, 1);
  const uint first_site = code_.site;
  if (!fills) {
    check_subscripts(*call.getArgOperand(1), arguments[1]);
    begin_access(Action::write, 1);
  }
  check_subscripts(*call.getArgOperand(0), arguments[0]);
  code_.site = first_site;
  if (bytes > 0) {
    code_.emit(fills ? Opcode::fill : Opcode::copy, {}, arguments, bytes);
  }
  charge_lanes(8 + bytes / (fills ? 16 : 2));
}

Values Translator::translate_async_copy(const llvm::CallInst& call) {
  Values arguments;
  for (const llvm::Value* argument : call.args()) {
    arguments.push_back(scalar_of(*argument));
  }
  if (arguments.size() == 4) {
    arguments.insert(arguments.end() - 1, code_.constant(1, 64));
  }
  const Type element = parameter_types(*callee_of(call))[0];
  const Value event = code_.fresh(64);
  begin_access(Action::read, 1);
  code_.emit(Opcode::async_copy, {event}, arguments,
             bytes_in(element.scalar) * stored_width(element.width));
  begin_access(Action::write, 1);
  charge_lanes(3);
  return {event};
}

Values Translator::translate_image_call(const llvm::CallInst& call, std::string_view name) {
  const auto* image = llvm::dyn_cast<llvm::Argument>(call.getArgOperand(0));
  if (name.starts_with("get_image_")) {
    if (image == nullptr) {
      refuse();
    }
    const auto ask = [&](Input::Kind kind, uint axis) {
      return code_.input(kind, image->getArgNo(), axis, bits_in(call.getType()));
    };
    if (name == "get_image_dim") {
      Values sizes{ask(Input::Kind::image_size, 0), ask(Input::Kind::image_size, 1),
                   ask(Input::Kind::image_size, 2), code_.constant(0, 32)};
      sizes.resize(width_of(call.getType()));
      return sizes;
    }
    const bool of_lines = callee_of(call)->getName().contains("image1d");
    const uint axis = name.ends_with("width") ? 0 : name.ends_with("height") || of_lines ? 1 : 2;
    return {ask(name.ends_with("order")  ? Input::Kind::image_channel_order
                : name.ends_with("type") ? Input::Kind::image_channel_type
                                         : Input::Kind::image_size,
                axis)};
  }

  const bool reads = name.starts_with("read");
  const bool sampled = reads && call.arg_size() == 3;
  const llvm::Value& where = *call.getArgOperand(sampled ? 2 : 1);
  Values arguments{scalar_of(*call.getArgOperand(0))};
  if (reads) {
    arguments.push_back(sampled ? code_.resize(scalar_of(*call.getArgOperand(1)), 64, 32)
                                : code_.constant(Sampler::nearest, 32));
  }
  Values coordinates = values_of(where);
  coordinates.resize(3, code_.constant(0, 32));
  llvm::append_range(arguments, coordinates);
  const Scalar channel = name.ends_with("ui")  ? Scalar::u32
                         : name.ends_with('i') ? Scalar::i32
                                               : Scalar::f32;
  const uint detail = pack_detail(ImageAccess{channel, where.getType()->isFPOrFPVectorTy()});
  begin_access(reads ? Action::read : Action::write, 1);
  charge_lanes(30);
  if (!reads) {
    llvm::append_range(arguments, values_of(*call.getArgOperand(2)));
    code_.emit(Opcode::image_write, {}, arguments, detail);
    return {};
  }
  Values colour{code_.fresh(32), code_.fresh(32), code_.fresh(32), code_.fresh(32)};
  code_.emit(Opcode::image_read, colour, arguments, detail);
  return colour;
}

}  // namespace gpulab::simulator
