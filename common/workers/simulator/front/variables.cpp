#include "workers/simulator/front/variables.hpp"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/IntrinsicInst.h>

#include <map>

namespace gpulab::simulator {
namespace {

constexpr const char* variable_tag = "gpulab.variable";

/// Without typedefs and qualifiers.
const llvm::DIType* plain(const llvm::DIType* type) {
  for (const auto* derived = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type);
       derived != nullptr && derived->getTag() != llvm::dwarf::DW_TAG_pointer_type;
       derived = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type)) {
    type = derived->getBaseType();
  }
  return type;
}

/// Nothing for an array or a structure.
std::optional<Type> type_of(const llvm::DIType* type) {
  namespace dwarf = llvm::dwarf;
  if (const auto* basic = llvm::dyn_cast_or_null<llvm::DIBasicType>(type)) {
    const auto size_rank = static_cast<unsigned>(std::countr_zero(basic->getSizeInBits() / 8));
    if (size_rank > 3) {
      return std::nullopt;
    }
    // In the order of `Scalar`.
    const bool is_signed = basic->getSignedness() == llvm::DIBasicType::Signedness::Signed;
    return Type{static_cast<Scalar>(basic->getEncoding() == dwarf::DW_ATE_float
                                        ? static_cast<unsigned>(Scalar::f16) + size_rank - 1
                                        : 2 * size_rank + (is_signed ? 0 : 1))};
  }
  if (type != nullptr && type->getTag() == dwarf::DW_TAG_pointer_type) {
    return Type{Scalar::u64, 1, true};
  }
  if (type != nullptr && type->getTag() == dwarf::DW_TAG_enumeration_type) {
    return Type{Scalar::i32};
  }
  if (type == nullptr || !type->isVector()) {
    return std::nullopt;
  }
  const auto* vector = llvm::cast<llvm::DICompositeType>(type);
  const auto* count = llvm::dyn_cast_if_present<llvm::ConstantInt*>(
      llvm::cast<llvm::DISubrange>(vector->getElements()[0])->getCount());
  const std::optional<Type> component = type_of(plain(vector->getBaseType()));
  if (!component || count == nullptr || count->getZExtValue() > 16) {
    return std::nullopt;
  }
  return Type{component->scalar, static_cast<unsigned>(count->getZExtValue())};
}

/// Each type is described once, since structures of structures can multiply.
class Shapes {
 public:
  std::shared_ptr<const Shape> of(const llvm::DIType* type) {
    std::shared_ptr<const Shape>& known = known_[plain(type)];
    if (!known) {
      known = std::make_shared<Shape>(describe(plain(type)));
    }
    return known;
  }

 private:
  Shape describe(const llvm::DIType* type) {
    Shape shape{type == nullptr ? 1 : std::max<std::uint64_t>(type->getSizeInBits() / 8, 1)};
    shape.type = type_of(type);
    const auto* composite = llvm::dyn_cast_or_null<llvm::DICompositeType>(type);
    if (composite == nullptr || composite->isVector()) {
      return shape;
    }
    if (composite->getTag() == llvm::dwarf::DW_TAG_array_type) {
      shape = *of(composite->getBaseType());
    }
    const llvm::DINodeArray parts = composite->getElements();
    for (unsigned index = parts.size(); index-- > 0;) {
      if (const auto* range = llvm::dyn_cast<llvm::DISubrange>(parts[index])) {
        const auto* count = llvm::dyn_cast_if_present<llvm::ConstantInt*>(range->getCount());
        shape = {shape.bytes * (count == nullptr ? 0 : count->getZExtValue()),
                 std::make_shared<Shape>(shape)};
      } else if (const auto* member = llvm::dyn_cast<llvm::DIDerivedType>(parts[index])) {
        shape.members.push_back(
            {member->getName().str(), member->getOffsetInBits() / 8, of(member->getBaseType())});
      }
    }
    // Of a union's members, an array is the one that has rows.
    std::stable_partition(shape.members.begin(), shape.members.end(),
                          [](const Shape::Member& one) { return one.shape->element != nullptr; });
    return shape;
  }

  std::map<const llvm::DIType*, std::shared_ptr<const Shape>> known_;
};

Object make_object(std::string name, Space space, std::size_t bytes, const Shape& shape) {
  const Shape* cell = &shape;
  unsigned dimensions = 0;
  for (; cell->element; cell = cell->element.get()) {
    ++dimensions;
  }
  const std::size_t cell_bytes = std::max<std::size_t>(cell->bytes, 1);
  return {{std::move(name), space, bytes, cell_bytes,
           dimensions == 2 ? shape.element->bytes / cell_bytes : 0, dimensions > 0},
          shape};
}

}  // namespace

const llvm::DIVariable* declaration_of(const llvm::Value& value) {
  if (const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(&value)) {
    llvm::SmallVector<llvm::DIGlobalVariableExpression*> declarations;
    global->getDebugInfo(declarations);
    return declarations.empty() ? nullptr : declarations.front()->getVariable();
  }
  return llvm::cast_or_null<llvm::DIVariable>(
      llvm::cast<llvm::Instruction>(value).getMetadata(variable_tag));
}

void tag_variables(llvm::Function& function) {
  for (llvm::AllocaInst* allocation : instructions_of<llvm::AllocaInst>(function)) {
#if LLVM_VERSION_MAJOR >= 19
    const auto declarations = llvm::findDVRDeclares(allocation);
#else
    const auto declarations = llvm::findDbgDeclares(allocation);
#endif
    for (auto* declaration : declarations) {
      allocation->setMetadata(variable_tag, declaration->getVariable());
      declaration->eraseFromParent();
    }
  }
}

void set_tag(llvm::Instruction& instruction, const llvm::DIVariable& declaration) {
  instruction.setMetadata(variable_tag, const_cast<llvm::DIVariable*>(&declaration));
}

void copy_tag(const llvm::Instruction& allocation, llvm::Instruction& other) {
  other.setMetadata(variable_tag, allocation.getMetadata(variable_tag));
}

Object describe_variable(const llvm::Value& value) {
  std::size_t bytes = 0;
  if (const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(&value)) {
    bytes = global->getParent()->getDataLayout().getTypeAllocSize(global->getValueType());
  } else if (const auto* allocation = llvm::dyn_cast<llvm::AllocaInst>(&value)) {
    bytes =
        allocation->getModule()->getDataLayout().getTypeAllocSize(allocation->getAllocatedType());
  }
  const llvm::DIVariable* declaration = declaration_of(value);
  const Space space = llvm::isa<llvm::Instruction>(value) ? Space::private_memory : space_of(value);
  if (declaration == nullptr || declaration->getName().empty()) {
    // The inliner adds to a name after a dot, and the compiler's own variables start with one.
    const llvm::StringRef name = value.getName().split('.').first;
    return make_object(name.empty() ? "a temporary" : name.str(), space, bytes, {bytes});
  }
  return make_object(declaration->getName().str(), space, bytes,
                     *Shapes().of(declaration->getType()));
}

std::string parameter_name(const llvm::Function& kernel, unsigned position) {
  return llvm::cast<llvm::MDString>(kernel.getMetadata("kernel_arg_name")->getOperand(position))
      ->getString()
      .str();
}

Object describe_parameter(const llvm::Function& kernel, unsigned position) {
  const llvm::Argument& parameter = *kernel.getArg(position);
  const llvm::DISubprogram* source = body_of(kernel).getSubprogram();
  const llvm::DIType* type = nullptr;
  // The first of these types is the result's.
  if (source != nullptr && position + 1 < source->getType()->getTypeArray().size()) {
    type = plain(source->getType()->getTypeArray()[position + 1]);
  }
  Shape shape = *Shapes().of(type);
  std::size_t bytes = 0;
  if (parameter.hasByValAttr()) {
    bytes = kernel.getParent()->getDataLayout().getTypeAllocSize(parameter.getParamByValType());
  } else if (const auto* pointer = llvm::dyn_cast_or_null<llvm::DIDerivedType>(type)) {
    shape = {0, Shapes().of(pointer->getBaseType())};
  }
  Object object = make_object(parameter_name(kernel, position), space_of(parameter), bytes, shape);
  object.parameter = position;
  return object;
}

int declaration_line(const llvm::Value& variable) {
  const llvm::DIVariable* declaration = declaration_of(variable);
  return declaration == nullptr ? 0 : static_cast<int>(declaration->getLine());
}

}  // namespace gpulab::simulator
