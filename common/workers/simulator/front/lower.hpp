#pragma once

#include "workers/simulator/front/ir.hpp"

namespace gpulab::simulator {

/// `v[i].x = 1` loads and stores the whole vector, which would look like a race with a write to
/// `v[i].y`. This marks the components that each access of a function really means.
void mark_swizzles(llvm::Function& function);

/// A bit for each component that a load or store touches.
unsigned components_of(const llvm::Instruction& access);

/// A copy of an unoptimised kernel as one function whose scalars are in registers. Unlike an
/// optimiser this removes no access to an array and no barrier, so it hides no fault.
/// - A `freeze` stands for a variable that has no value yet.
/// - Each barrier ends its block, and each loop has one edge back to its start.
/// - If asked for, a note stands at each assignment: see assignments.hpp.
/// The kernel must not be recursive.
llvm::Function& lower(llvm::Function& kernel, bool with_notes);

}  // namespace gpulab::simulator
