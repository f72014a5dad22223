#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>

#include <cstring>

#include "workers/simulator/front/translator.hpp"
#include "workers/simulator/front/variables.hpp"

namespace gpulab::simulator {

void Translator::refuse(Feature::Kind kind, std::string name) const {
  const int line = code_.kernel.sites[code_.site].line;
  throw Refusal{{kind, std::move(name), line != 0 ? line : line_of(original_)}};
}

unsigned Translator::bits_in(const llvm::Type* type) const {
  constexpr unsigned widest_vector = 16;
  const llvm::Type* scalar = type->getScalarType();
  // An image is its address, and a sampler its bits.
  const unsigned bits =
      scalar->isPointerTy() || scalar->isTargetExtTy() ? 64 : scalar->getScalarSizeInBits();
  const bool known = bits == 1 || (bits >= 8 && bits <= 64 && std::has_single_bit(bits));
  if (!known || width_of(type) > widest_vector) {
    refuse();
  }
  return bits;
}

Values Translator::values_of(const llvm::Value& value) {
  if (const auto known = values_.find(&value); known != values_.end()) {
    return known->second;
  }
  if (const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(&value)) {
    const llvm::Constant* folded = llvm::ConstantFoldConstant(expression, layout_);
    return llvm::isa<llvm::ConstantExpr>(folded)
               ? translate_operation(*llvm::cast<llvm::Operator>(expression))
               : values_of(*folded);
  }
  const auto* constant = llvm::dyn_cast<llvm::Constant>(&value);
  if (constant == nullptr) {
    refuse();
  }
  const unsigned bits = bits_in(value.getType());
  if (llvm::isa<llvm::PoisonValue>(value) && !value.getType()->isVectorTy()) {
    const Value undefined = code_.fresh(bits);
    code_.emit(Opcode::undefined, {undefined}, {});
    return {undefined};
  }
  Values parts;
  for (unsigned part = 0; part < width_of(value.getType()); ++part) {
    const llvm::Constant& component =
        value.getType()->isVectorTy() ? *constant->getAggregateElement(part) : *constant;
    parts.push_back(llvm::isa<llvm::ConstantExpr>(component)
                        ? scalar_of(component)
                        : code_.constant(bits_of_constant(component), bits));
  }
  return parts;
}

Value Translator::index_of(const llvm::Value& value) {
  return code_.resize(scalar_of(value), bits_in(value.getType()), 64, true);
}

std::uint64_t Translator::bits_of_constant(const llvm::Constant& constant) {
  if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(&constant)) {
    return integer->getLimitedValue();
  }
  if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(&constant)) {
    return real->getValue().bitcastToAPInt().getLimitedValue();
  }
  if (constant.isNullValue() || llvm::isa<llvm::UndefValue>(constant)) {
    return 0;
  }
  llvm::APInt offset(64, 0);
  const auto* base = constant.getType()->isPointerTy()
                         ? constant.stripAndAccumulateConstantOffsets(layout_, offset, true)
                         : nullptr;
  if (base == nullptr || !llvm::isa<llvm::GlobalVariable>(base)) {
    refuse();
  }
  return moved(start_of(object_for(*base)), offset.getZExtValue());
}

void Translator::write_constant(const llvm::Constant& constant, Bytes& bytes, std::size_t place) {
  llvm::Type* type = constant.getType();
  if (constant.isNullValue() || llvm::isa<llvm::UndefValue>(constant)) {
    return;
  }
  if (!type->isAggregateType() && !type->isVectorTy()) {
    const std::uint64_t bits = bits_of_constant(constant);
    std::memcpy(&bytes[place], &bits, groups_for(bits_in(type), 8));
    return;
  }
  auto* structure = llvm::dyn_cast<llvm::StructType>(type);
  const std::uint64_t parts = structure != nullptr ? structure->getNumElements()
                              : type->isArrayTy()  ? type->getArrayNumElements()
                                                   : width_of(type);
  for (unsigned index = 0; index < parts; ++index) {
    const llvm::Constant& part = *constant.getAggregateElement(index);
    const std::uint64_t offset =
        structure != nullptr
            ? layout_.getStructLayout(structure)->getElementOffset(index).getFixedValue()
            : index * layout_.getTypeAllocSize(part.getType()).getFixedValue();
    write_constant(part, bytes, place + offset);
  }
}

uint Translator::add_object(Object object) {
  // Each call of a helper has its own arrays, and private memory exists for up to 1,024 items.
  constexpr std::size_t most_bytes = std::size_t{128} << 20U;
  constexpr std::size_t copies = 1024;
  const Variable& variable = object.variable;
  object_bytes_ += std::min(variable.bytes, most_bytes + 1) *
                   (variable.space == Space::private_memory ? copies : 16);
  std::vector<Object>& objects = code_.kernel.objects;
  if (objects.size() == most_objects || object_bytes_ > most_bytes) {
    refuse(Feature::Kind::too_large, original_.getName().str());
  }
  objects.push_back(std::move(object));
  return static_cast<uint>(objects.size() - 1);
}

uint Translator::object_for(const llvm::Value& variable) {
  if (const auto known = objects_.find(&variable); known != objects_.end()) {
    return known->second;
  }
  const uint number = add_object(describe_variable(variable));
  objects_[&variable] = number;
  const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(&variable);
  if (global != nullptr && space_of(variable) != Space::local) {
    if (!global->hasInitializer()) {
      refuse(Feature::Kind::undefined_function, global->getName().str());
    }
    Bytes initial(code_.kernel.objects[number].variable.bytes);
    write_constant(*llvm::ConstantFoldConstant(global->getInitializer(), layout_), initial, 0);
    Object& object = code_.kernel.objects[number];
    object.initial = std::move(initial);
    object.variable.space = Space::constant;
    object.hidden = global->getName().starts_with("__const.");
  }
  return number;
}

void Translator::add_parameters() {
  for (const llvm::Argument& parameter : kernel_.args()) {
    const unsigned position = parameter.getArgNo();
    if (parameter.getType()->isPointerTy() || space_of(parameter) == Space::global) {
      objects_[&parameter] = add_object(describe_parameter(original_, position));
    }
    Values& parts = values_[&parameter];
    for (unsigned part = 0; part < width_of(parameter.getType()); ++part) {
      parts.push_back(
          code_.input(Input::Kind::argument, position, part, bits_in(parameter.getType())));
    }
  }
}

void Translator::mark_written(const llvm::Value& pointer) {
  const Space space = space_of(pointer);
  if (space == Space::private_memory) {
    return;
  }
  llvm::SmallVector<const llvm::Value*> origins{&pointer};
  if (pointer.getType()->isPointerTy()) {
    origins.clear();
    llvm::getUnderlyingObjects(&pointer, origins, nullptr, 0);
  }
  for (const llvm::Value* origin : origins) {
    if (llvm::isa<llvm::Argument>(origin) || llvm::isa<llvm::GlobalVariable>(origin)) {
      const uint number = object_for(*origin);
      code_.kernel.objects[number].written = true;
    } else {
      written_spaces_.at(static_cast<std::size_t>(space)) = true;
    }
  }
}

}  // namespace gpulab::simulator
