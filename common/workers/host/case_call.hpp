#pragma once

#include "protocol/outcome.hpp"
#include "workers/host/answer_library.hpp"
#include "workers/host/stage.hpp"

namespace gpulab::host {

/// Calls the answer on one case. The encoded record follows the plan's buffers in the outcome.
Outcome call_answer(Entry entry, const Plan& plan, const Setup& setup, const Props& props,
                    Control& recorder);

}  // namespace gpulab::host
