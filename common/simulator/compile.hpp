#pragma once

#include <memory>

#include "protocol/messages.hpp"
#include "simulator/oclgrind.hpp"

namespace gpulab::simulator {

struct Compiled {
  Build build;
  /// The lowered program, or null if the job cannot run on it.
  std::unique_ptr<oclgrind::Program> program;
};

Compiled compile(const oclgrind::Context& context, const Job& job);

}  // namespace gpulab::simulator
