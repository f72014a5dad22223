#pragma once

#include "protocol/outcome.hpp"
#include "workers/host/answer_library.hpp"
#include "workers/host/stage.hpp"

namespace gpulab::host {

/// Calls the answer on one case.
std::pair<Outcome, Record> call_answer(Entry entry, const Plan& plan, const Setup& setup,
                                       const Props& props, Control& recorder);

}  // namespace gpulab::host
