#pragma once

#include <llvm/IR/DebugInfoMetadata.h>

#include "workers/simulator/code/kernel.hpp"
#include "workers/simulator/front/ir.hpp"

// The student's names and types, from the compiler's debugging information.
namespace gpulab::simulator {

/// Ties each of a function's allocations to its variable, in a way that survives inlining.
void tag_variables(llvm::Function& function);
void set_tag(llvm::Instruction& instruction, const llvm::DIVariable& declaration);
void copy_tag(const llvm::Instruction& allocation, llvm::Instruction& other);

/// Describes an allocation, what has its tag, or a variable outside functions.
Object describe_variable(const llvm::Value& value);
/// The memory that a pointer parameter points to, or a structure that is passed by value.
Object describe_parameter(const llvm::Function& kernel, unsigned position);
std::string parameter_name(const llvm::Function& kernel, unsigned position);

/// Of an allocation, what has its tag, or a variable outside functions. Null if there is none.
const llvm::DIVariable* declaration_of(const llvm::Value& value);
/// 0 if it is not known.
int declaration_line(const llvm::Value& variable);

}  // namespace gpulab::simulator
