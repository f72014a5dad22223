#pragma once

#include <llvm/ADT/DenseMap.h>

#include "simulator/analysis/site.hpp"
#include "simulator/ir.hpp"

namespace gpulab::simulator {

/// A lowered kernel as the analyses see it, and the way from an instruction to its site.
struct CodeMap {
  Code code;
  llvm::DenseMap<const llvm::Value*, uint> site_of;
  /// By private variable: its allocation, or null for one that lives in a register.
  std::vector<const llvm::Value*> allocations;
};

CodeMap map_code(const llvm::Function& kernel);

}  // namespace gpulab::simulator
