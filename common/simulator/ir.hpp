#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/outcome.hpp"

namespace llvm {
class Function;
class Instruction;
class Module;
class Type;
class Value;
}  // namespace llvm

// Small questions about LLVM's form of a program.

namespace gpulab::simulator {

/// How `lower` names the value that a private variable has before its first assignment.
constexpr std::string_view unset_prefix = "unset.";

bool is_kernel(const llvm::Function& function);
/// 0 if the compiler made the instruction up.
int line_of(const llvm::Instruction& instruction);
const llvm::Function* callee_of(const llvm::Instruction& instruction);
/// The function that the instruction calls, as OpenCL C spells it; empty if it is no call.
std::string called_name(const llvm::Instruction& instruction);
/// Private for anything but a pointer to another space.
Space space_of(const llvm::Value& pointer);
/// Describes a pointer argument, an allocation or a variable outside functions.
Variable variable_for(const llvm::Value& value);
std::string source_name(std::string_view name_in_ir);

}  // namespace gpulab::simulator
