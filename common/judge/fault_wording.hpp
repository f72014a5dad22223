#pragma once

#include "judge/result.hpp"
#include "judge/scene.hpp"

namespace gpulab {

/// A fault in the student's own names and lines, with what it means on a GPU.
Finding word_fault(const Fault& fault, const Range& range, const Scene& scene = {});

}  // namespace gpulab
