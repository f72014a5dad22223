#pragma once

#include <string>
#include <string_view>

// What a process that `run_process` started can do.

namespace gpulab::os {

/// The descriptor for replies, apart from what a kernel or a driver prints.
constexpr int reply_descriptor = 3;
/// The environment variable that holds the starter's process id.
constexpr const char* parent_variable = "GPULAB_PARENT";

/// Makes this process die with its parent, however that ends, and leave no core file.
void bind_to_parent();
/// Ends this process, as at its limit, after this much more processor time. 0 lifts that.
void limit_cpu_time(int seconds);
/// Lets other programs go first when the processor is busy. It may have no effect.
void lower_priority();

void write_to_parent(std::string_view bytes);

}  // namespace gpulab::os
