#pragma once

#include "judge/evidence.hpp"
#include "run/cpp_answer.hpp"

namespace gpulab::host {

/// Compiles the source behind the prelude, which is precompiled once for all answers.
void compile_answer(CppAnswer& answer, const Conventions& kind, const HostTask& task,
                    const Source& source);

}  // namespace gpulab::host
