#pragma once

#include <map>

#include "check/timing/timing.hpp"
#include "course/course.hpp"

namespace gpulab::bench {

/// The most that a device was seen to do in a second.
struct Roofs {
  /// Read and written together.
  double bytes_per_second = 0;
  /// Only the kinds that were asked for.
  std::map<Arithmetic, double> operations_per_second{};

  /// The least time that each roof allows. The second is 0 if no operations are counted.
  [[nodiscard]] double copy_seconds(const Workload& workload) const;
  [[nodiscard]] double arithmetic_seconds(const Workload& workload) const;
  /// The time that the lower roof allows, over the time taken.
  [[nodiscard]] double share(const Workload& workload, double seconds) const;
};

/// Measures those that the workload needs and `roofs` lacks, with kernels/calibration.cl.
/// Throws if the device fails at it.
void measure_roofs(Roofs& roofs, const Workload& workload, const Course& course,
                   const Track& track);

}  // namespace gpulab::bench
