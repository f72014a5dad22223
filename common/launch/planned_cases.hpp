#pragma once

#include <functional>

#include "judge/evidence.hpp"
#include "launch/launch_code.hpp"

// How a check uses launch code.

namespace gpulab::launch {

/// Has each trial follow the launch code's plan for its pretend device, unless the findings hold
/// an error. Throws `std::runtime_error` where the fault is the machine's.
Planning plan_trials(const LaunchCode& code, const Exercise& exercise,
                     const std::vector<Trial*>& trials);

/// The verdict on an answer with launch code. `check_kernels` gives that on the planned cases.
Result check_answer(const Exercise& exercise, const Source& source, CaseSet cases,
                    bool outputs_only, const std::function<Result(const CaseSet&)>& check_kernels);

}  // namespace gpulab::launch
