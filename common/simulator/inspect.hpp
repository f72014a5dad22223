#pragma once

#include "simulator/ir.hpp"

namespace gpulab::simulator {

std::vector<KernelInfo> describe_kernels(const llvm::Module& module);

/// What the named kernels do, through the functions that they call. Dead helpers do not count.
std::vector<Feature> find_features(const llvm::Module& module,
                                   const std::vector<KernelInfo>& kernels);

}  // namespace gpulab::simulator
