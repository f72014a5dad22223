#pragma once

#include "workers/simulator/front/ir.hpp"

namespace gpulab::simulator {

std::vector<KernelInfo> describe_kernels(const llvm::Module& module);

/// Adds what a kernel does, through the functions that it calls. Dead helpers do not count.
void find_features(const llvm::Function& kernel, std::vector<Feature>& features);

}  // namespace gpulab::simulator
