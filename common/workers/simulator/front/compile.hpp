#pragma once

#include "protocol/messages.hpp"
#include "workers/simulator/code/kernel.hpp"
#include "workers/simulator/front/clang.hpp"

// The front end: the only part of the simulator that knows LLVM.
namespace gpulab::simulator {

struct Compiled {
  Build build;
  /// The job's kernels, if `can_run` allows it.
  Program program;
};

/// Runs work that calls Clang, and passes its exceptions on.
void with_deep_stack(const std::function<void()>& work);

Compiled compile(const Job& job, const GiveUp& give_up);

}  // namespace gpulab::simulator
