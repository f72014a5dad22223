#pragma once

#include "check/kinds.hpp"

// The cases that an exercise is timed on.
namespace gpulab::bench {

/// Whether the device takes a benchmark's large size.
bool is_large_gpu(const DeviceInfo& device);

/// The size that is wished for, or with 0 the one that suits the device. For an exercise with no
/// `Benchmark` it is 0. Throws if the wish cannot be met.
uint size_for(const Exercise& exercise, const DeviceInfo& device, std::uint64_t wish);

/// For an exercise with no `Benchmark` it is the largest case.
Case shape_at(const Exercise& exercise, uint size);

/// Of all its buffers.
std::size_t bytes_of(const Plan& plan);
/// What is read and what must be written, but no room for intermediate results.
double useful_bytes(const Trial& trial);

/// Without laying out a case that may not fit. The exercise must have a `Benchmark`.
Workload rough_workload(const Exercise& exercise, uint size);

}  // namespace gpulab::bench
