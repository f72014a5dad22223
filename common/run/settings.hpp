#pragma once

#include <memory>

#include "run/workers.hpp"

namespace gpulab {
namespace os {
class Confinement;
}

/// The wish that leaves the device out, and the name that reports then give it.
constexpr std::string_view no_device = "none";

struct CheckSettings {
  DeviceInfo device{};
  std::uint64_t seed = default_seed;
  bool outputs_only = false;
  WorkerLimits limits{};
  /// If set, it confines every worker for as long as a copy of these settings lives.
  std::shared_ptr<const os::Confinement> confinement{};
  /// Why the simulator works alone, or empty. `device` then has nothing but the name `no_device`.
  std::string lack_of_device{};
  bool require_parallel = true;
  /// What a command that a finding suggests needs to meet the same answer and data: " --seed 3".
  /// Students read it, so grading leaves it empty.
  std::string repeated_options{};
  /// An untouched stub with a planted fault is run for its findings. It stays "not started".
  bool runs_faulty_stubs = false;

  [[nodiscard]] bool has_device() const { return lack_of_device.empty(); }

  /// With the scheme's limits, rules and seed. Throws if the command line gave another seed.
  [[nodiscard]] CheckSettings under(const Scheme& scheme) const;
};

}  // namespace gpulab
