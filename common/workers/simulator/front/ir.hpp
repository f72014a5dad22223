#pragma once

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <string>
#include <vector>

#include "protocol/build.hpp"
#include "workers/simulator/built_ins/types.hpp"

// Small questions about LLVM's form of a program.
namespace gpulab::simulator {

/// Thrown for a program that cannot be simulated, with what to tell the student.
struct Refusal {
  Feature feature;
};

/// The attribute of a function that the source declares and does not define.
constexpr const char* own_prototype = "gpulab-prototype";

/// What Clang puts before a kernel's name for the function that holds its code.
constexpr const char* kernel_body_prefix = "__clang_ocl_kern_imp_";

bool is_kernel(const llvm::Function& function);

/// The function that holds a kernel's code. Since Clang 21 the kernel itself only calls it.
const llvm::Function& body_of(const llvm::Function& kernel);

/// 0 if the compiler made the instruction up.
int line_of(const llvm::Instruction& instruction);
int line_of(const llvm::Function& function);

llvm::Function* callee_of(const llvm::Instruction& instruction);

/// As OpenCL C spells it.
std::string source_name(const llvm::Function& function);

/// That of the function that the instruction calls; empty if it is no call.
std::string called_name(const llvm::Instruction& instruction);

/// The types of a built-in's parameters, with their signs. An image or the like counts as a uint.
std::vector<Type> parameter_types(const llvm::Function& built_in);

/// Private for anything but a pointer to another space or an image.
Space space_of(const llvm::Value& pointer);

/// 1 for a scalar.
unsigned width_of(const llvm::Type* type);

/// What an instruction means to the analyses.
enum class Role : std::uint8_t {
  other,
  load,
  store,
  copy,
  atomic,
  barrier,
  wait,
  fence,
  async_copy,
  print,
};
Role role_of(const llvm::Instruction& instruction);

/// Whether the whole group meets there: at a barrier, or to wait for async copies.
bool is_meeting(const llvm::Instruction& instruction);

/// The pointer or image that an instruction writes through, or null.
const llvm::Value* written_through(const llvm::Instruction& instruction);

/// Whether it writes to memory that other work-items see.
bool writes_shared_memory(const llvm::Instruction& instruction);

template <class T>
std::vector<T*> instructions_of(llvm::Function& function) {
  std::vector<T*> found;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* match = llvm::dyn_cast<T>(&instruction)) {
      found.push_back(match);
    }
  }
  return found;
}

}  // namespace gpulab::simulator
