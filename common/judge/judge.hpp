#pragma once

#include "judge/evidence.hpp"
#include "judge/result.hpp"

namespace gpulab {

/// Whether a device should give a second opinion on what the simulator saw.
bool needs_device(const Evidence& evidence);

/// The verdict on an answer's kernels. It depends on nothing but its argument.
Verdict judge(const Evidence& evidence);

/// For an answer of several kernels whose outputs are not all right. Each stage is a kernel's name
/// and its verdict on right inputs. They replace the whole's points and errors unless it is better.
Verdict judge_by_kernel(Verdict whole, const std::vector<std::pair<std::string, Verdict>>& stages);

}  // namespace gpulab
