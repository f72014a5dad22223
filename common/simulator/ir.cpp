#include "simulator/ir.hpp"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <charconv>

namespace gpulab::simulator {
namespace {

/// The size of an OpenCL C type from its name, as in "uchar4*"; 0 for a structure.
std::size_t size_from_name(llvm::StringRef name) {
  name.consume_front("u");
  constexpr std::array<std::pair<const char*, std::size_t>, 6> scalars{
      {{"char", 1}, {"short", 2}, {"int", 4}, {"float", 4}, {"long", 8}, {"double", 8}}};
  for (const auto& [scalar, size] : scalars) {
    if (name.consume_front(scalar)) {
      std::size_t lanes = 1;
      name = name.drop_until([](char letter) { return letter >= '1' && letter <= '9'; });
      std::from_chars(name.begin(), name.end(), lanes);
      return size * (lanes == 3 ? 4 : lanes);
    }
  }
  return 0;
}

Variable array_of(llvm::Type* type, const llvm::Module& module) {
  const llvm::DataLayout& layout = module.getDataLayout();
  Variable variable;
  variable.bytes = layout.getTypeAllocSize(type);
  variable.indexed = type->isArrayTy();
  if (type->isArrayTy() && type->getArrayElementType()->isArrayTy()) {
    const llvm::Type* row = type->getArrayElementType();
    variable.columns = row->getArrayElementType()->isArrayTy() ? 0 : row->getArrayNumElements();
  }
  while (type->isArrayTy()) {
    type = type->getArrayElementType();
  }
  variable.element_bytes = std::max<std::size_t>(layout.getTypeAllocSize(type), 1);
  return variable;
}

}  // namespace

bool is_kernel(const llvm::Function& function) {
  return function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL && !function.isDeclaration();
}

int line_of(const llvm::Instruction& instruction) {
  const llvm::DebugLoc& location = instruction.getDebugLoc();
  return location ? static_cast<int>(location.getLine()) : 0;
}

const llvm::Function* callee_of(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call == nullptr
             ? nullptr
             : llvm::dyn_cast<llvm::Function>(call->getCalledOperand()->stripPointerCasts());
}

std::string called_name(const llvm::Instruction& instruction) {
  const llvm::Function* callee = callee_of(instruction);
  if (callee == nullptr) {
    return {};
  }
  // An overloaded name is mangled as _Z, its length, itself and its parameter types.
  llvm::StringRef name = callee->getName();
  std::size_t length = 0;
  if (name.consume_front("_Z") && !name.consumeInteger(10, length)) {
    return name.take_front(length).str();
  }
  return callee->getName().str();
}

Space space_of(const llvm::Value& pointer) {
  // The numbers of the SPIR target are those of `Space`.
  const llvm::Type* type = pointer.getType();
  return type->isPointerTy() ? static_cast<Space>(type->getPointerAddressSpace())
                             : Space::private_memory;
}

std::string source_name(std::string_view name_in_ir) {
  return std::string(name_in_ir.substr(0, name_in_ir.find('.')));
}

Variable variable_for(const llvm::Value& value) {
  Variable variable;
  llvm::StringRef name = value.getName();
  if (const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(&value)) {
    variable = array_of(global->getValueType(), *global->getParent());
    // A variable inside a function is named function.variable.
    name.consume_front("__const.");
    name = name.contains('.') ? name.split('.').second : name;
  } else if (const auto* allocation = llvm::dyn_cast<llvm::AllocaInst>(&value)) {
    variable = array_of(allocation->getAllocatedType(), *allocation->getModule());
  } else if (const auto* argument = llvm::dyn_cast<llvm::Argument>(&value)) {
    const llvm::MDNode* types = argument->getParent()->getMetadata("kernel_arg_base_type");
    const auto* type = llvm::cast<llvm::MDString>(types->getOperand(argument->getArgNo()));
    variable.element_bytes = std::max<std::size_t>(size_from_name(type->getString()), 1);
  }
  variable.name = source_name(name);
  variable.space = space_of(value);
  return variable;
}

}  // namespace gpulab::simulator
