#pragma once

#include "protocol/messages.hpp"

namespace gpulab {

enum class Match : std::uint8_t { same, other_sign, different };

/// Names and qualifiers are free. A type may have the other sign, and then the outputs decide.
/// A wanted pointer with no type takes any.
Match match(const Parameter& wanted, const Parameter& actual);

const KernelInfo* find_kernel(const std::vector<KernelInfo>& kernels, std::string_view name);

/// The kernel that a launch from launch code needs: a global pointer or a uint for each argument.
KernelInfo kernel_for(const Step& launch);
/// Adds each of those once, as `Job::kernels` wants them.
void add_launched_kernels(const std::vector<Step>& launches, std::vector<KernelInfo>& kernels);

/// Whether the kernel's `reqd_work_group_size`, if it has one, allows this launch.
bool allows_group(const KernelInfo& kernel, const Range& range);

/// Whether the job's launches fit the program, and nothing in it forbids running them.
bool can_run(const Job& job, const Build& build);

}  // namespace gpulab
