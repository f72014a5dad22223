#include "check/timing/sizes.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/os/system.hpp"

namespace gpulab::bench {
namespace {

/// Of two that are alike, the one with random data.
Case largest_case(const Exercise& exercise) {
  Random sizes(default_seed);
  Case largest;
  for (const CaseGroup& group : exercise.cases(sizes)) {
    for (const Case& shape : group.cases) {
      if (std::pair(shape.points(), shape.data == Data::random) >=
          std::pair(largest.points(), largest.data == Data::random)) {
        largest = shape;
      }
    }
  }
  return largest;
}

/// Empty if there is enough.
std::string lack_of_memory(double bytes, const DeviceInfo& device) {
  // Two sets of data with their scratch; here also their references, and copies on the way.
  const double on_device = 4 * bytes;
  const double here = 20 * bytes;
  const auto lack = [](double needed, std::size_t present, const std::string& owner) {
    constexpr double gibibyte = 1 << 30U;
    return needed <= static_cast<double>(present)
               ? ""
               : fmt::format("about {:.1f} GiB of memory, and {} has {:.1f}", needed / gibibyte,
                             owner, static_cast<double>(present) / gibibyte);
  };
  const std::string lack_here = lack(here, os::memory_bytes(), "this machine");
  return lack_here.empty() ? lack(on_device, device.global_bytes, device.name) : lack_here;
}

}  // namespace

bool is_large_gpu(const DeviceInfo& device) {
  return device.type == DeviceInfo::Type::gpu && device.global_bytes >= std::size_t{12} << 30U;
}

uint size_for(const Exercise& exercise, const DeviceInfo& device, std::uint64_t wish) {
  if (!exercise.benchmark) {
    if (wish != 0) {
      throw std::runtime_error(
          fmt::format("{} is timed on its largest case only\nLeave --size out.", exercise.name));
    }
    return 0;
  }
  const Benchmark& benchmark = *exercise.benchmark;
  if (wish > benchmark.largest_size) {
    throw std::runtime_error(
        fmt::format("{} takes a --size of up to {}", exercise.name, benchmark.largest_size));
  }
  const auto lack_at = [&](uint size) {
    return lack_of_memory(rough_workload(exercise, size).bytes, device);
  };
  if (wish != 0) {
    if (const std::string lack = lack_at(static_cast<uint>(wish)); !lack.empty()) {
      throw std::runtime_error(fmt::format("{} at --size {} needs {}", exercise.name, wish, lack));
    }
    return static_cast<uint>(wish);
  }
  uint size = is_large_gpu(device) ? benchmark.large_size : benchmark.size;
  while (size > 1 && !lack_at(size).empty()) {
    size /= 2;
  }
  return size;
}

Case shape_at(const Exercise& exercise, uint size) {
  if (!exercise.benchmark) {
    return largest_case(exercise);
  }
  Case shape = exercise.benchmark->shape != nullptr
                   ? exercise.benchmark->shape(size)
                   : Case{.n = size, .group = 256, .data = Data::random};
  shape.simulated = false;
  return shape;
}

std::size_t bytes_of(const Plan& plan) {
  std::size_t bytes = 0;
  for (const Buffer& buffer : plan.buffers) {
    bytes += buffer.bytes.size();
  }
  return bytes;
}

double useful_bytes(const Trial& trial) {
  std::size_t bytes = 0;
  for (const Buffer& buffer : trial.plan().buffers) {
    bytes += buffer.poisoned ? 0 : buffer.bytes.size();
  }
  for (const Expectation& expectation : trial.expectations()) {
    bytes += expectation.advisory ? 0 : trial.plan().buffers[expectation.buffer.index].bytes.size();
  }
  return static_cast<double>(bytes);
}

Workload rough_workload(const Exercise& exercise, uint size) {
  const Case shape = shape_at(exercise, size);
  if (exercise.benchmark && exercise.benchmark->workload != nullptr) {
    return exercise.benchmark->workload(shape);
  }
  constexpr std::size_t enough_points = 1024;
  Case small = shape_at(exercise, 1);
  for (uint part = 2; part <= size && small.points() < enough_points; part *= 2) {
    small = shape_at(exercise, part);
  }
  return {useful_bytes(kind_of(exercise)->prepare(small)) * static_cast<double>(shape.points()) /
          static_cast<double>(small.points())};
}

}  // namespace gpulab::bench
