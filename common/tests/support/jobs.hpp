#pragma once

#include "protocol/messages.hpp"

namespace gpulab::test {

/// Makes the job want each kernel that it launches, with parameters of any type.
/// The buffers at the places in `constant` go to `constant` pointers.
Job wanting_its_kernels(Job job, const std::vector<std::size_t>& constant = {});

}  // namespace gpulab::test
