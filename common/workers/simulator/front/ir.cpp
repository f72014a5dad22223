#include "workers/simulator/front/ir.hpp"

#include <llvm/IR/DebugInfoMetadata.h>

namespace gpulab::simulator {
namespace {

/// An overloaded name is mangled as _Z, its length, itself and its parameter types.
llvm::StringRef take_name(llvm::StringRef& mangled) {
  std::size_t length = 0;
  if (mangled.consumeInteger(10, length)) {
    return {};
  }
  const llvm::StringRef name = mangled.take_front(length);
  mangled = mangled.substr(length);
  return name;
}

/// `seen` has the types that a later one may refer back to.
Type take_type(llvm::StringRef& mangled, std::vector<Type>& seen) {
  constexpr std::string_view letters = "chstijlm_fd";
  Type type{Scalar::u32};
  if (mangled.consume_front("Dh")) {
    return {Scalar::f16};
  }
  if (mangled.consume_front("S")) {
    std::size_t index = 0;
    index = mangled.consumeInteger(36, index) ? 0 : index + 1;
    mangled.consume_front("_");
    return index < seen.size() ? seen[index] : type;
  }
  if (mangled.consume_front("Dv")) {
    unsigned width = 1;
    mangled.consumeInteger(10, width);
    mangled.consume_front("_");
    type = {take_type(mangled, seen).scalar, width};
  } else if (mangled.consume_front("P")) {
    type = take_type(mangled, seen);
    type.pointer = true;
  } else if (mangled.find_first_of("UrVK") == 0) {
    if (mangled.consume_front("U")) {
      take_name(mangled);
    }
    mangled = mangled.ltrim("rVK");
    type = take_type(mangled, seen);
  } else if (take_name(mangled).empty()) {
    const std::size_t index = mangled.empty() ? letters.npos : letters.find(mangled.front());
    mangled = mangled.substr(1);
    return index == letters.npos ? type : Type{static_cast<Scalar>(index)};
  }
  return seen.emplace_back(type);
}

}  // namespace

bool is_kernel(const llvm::Function& function) {
  return function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL && !function.isDeclaration();
}

const llvm::Function& body_of(const llvm::Function& kernel) {
  const llvm::Function* body =
      kernel.getParent()->getFunction(kernel_body_prefix + kernel.getName().str());
  return body != nullptr ? *body : kernel;
}

int line_of(const llvm::Instruction& instruction) {
  const llvm::DebugLoc& location = instruction.getDebugLoc();
  return location ? static_cast<int>(location.getLine()) : 0;
}

int line_of(const llvm::Function& function) {
  const llvm::DISubprogram* source = body_of(function).getSubprogram();
  return source == nullptr ? 0 : static_cast<int>(source->getLine());
}

llvm::Function* callee_of(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call == nullptr ? nullptr : call->getCalledFunction();
}

std::string source_name(const llvm::Function& function) {
  llvm::StringRef name = function.getName();
  name.consume_front(kernel_body_prefix);
  return (name.consume_front("_Z") ? take_name(name) : name).str();
}

std::string called_name(const llvm::Instruction& instruction) {
  const llvm::Function* callee = callee_of(instruction);
  return callee == nullptr ? "" : source_name(*callee);
}

std::vector<Type> parameter_types(const llvm::Function& built_in) {
  llvm::StringRef mangled = built_in.getName();
  mangled.consume_front("_Z");
  take_name(mangled);
  std::vector<Type> seen;
  std::vector<Type> types;
  while (types.size() < built_in.arg_size()) {
    types.push_back(take_type(mangled, seen));
  }
  return types;
}

Space space_of(const llvm::Value& pointer) {
  const llvm::Type* type = pointer.getType();
  if (type->isTargetExtTy()) {
    return type->getTargetExtName().contains("Image") ? Space::global : Space::private_memory;
  }
  // The numbers of the SPIR target are those of `Space`.
  const unsigned number = type->isPointerTy() ? type->getPointerAddressSpace() : 0;
  return number <= static_cast<unsigned>(Space::local) ? static_cast<Space>(number)
                                                       : Space::private_memory;
}

unsigned width_of(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector == nullptr ? 1 : vector->getNumElements();
}

Role role_of(const llvm::Instruction& instruction) {
  if (llvm::isa<llvm::LoadInst>(instruction)) {
    return Role::load;
  }
  if (llvm::isa<llvm::StoreInst>(instruction)) {
    return Role::store;
  }
  constexpr std::array<std::pair<std::string_view, Role>, 12> prefixes{{
      {"barrier", Role::barrier},
      {"wait_group_events", Role::wait},
      {"async_work_group", Role::async_copy},
      {"mem_fence", Role::fence},
      {"write_mem_fence", Role::fence},
      {"atom", Role::atomic},
      {"vload", Role::load},
      {"read_image", Role::load},
      {"vstore", Role::store},
      {"write_image", Role::store},
      {"llvm.mem", Role::copy},
      {"printf", Role::print},
  }};
  const std::string name = called_name(instruction);
  for (const auto& [prefix, role] : prefixes) {
    if (name.starts_with(prefix)) {
      return role;
    }
  }
  return Role::other;
}

bool is_meeting(const llvm::Instruction& instruction) {
  const Role role = role_of(instruction);
  return role == Role::barrier || role == Role::wait;
}

const llvm::Value* written_through(const llvm::Instruction& instruction) {
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    return store->getPointerOperand();
  }
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const Role role = role_of(instruction);
  if (call == nullptr || role == Role::load || role == Role::print || role == Role::wait ||
      called_name(instruction) == "prefetch") {
    return nullptr;
  }
  for (const llvm::Value* argument : call->args()) {
    if (argument->getType()->isPointerTy() ||
        (role == Role::store && argument->getType()->isTargetExtTy())) {
      return argument;
    }
  }
  return nullptr;
}

bool writes_shared_memory(const llvm::Instruction& instruction) {
  const llvm::Value* target = written_through(instruction);
  return target != nullptr && space_of(*target) != Space::private_memory;
}

}  // namespace gpulab::simulator
