#pragma once

#include <memory>

#include "check/case_set.hpp"
#include "check/workers.hpp"

namespace gpulab {
namespace os {
class Confinement;
}

struct CheckSettings {
  DeviceInfo device{};
  std::uint64_t seed = default_seed;
  bool outputs_only = !simulator_is_installed();
  WorkerLimits limits{};
  /// If set, it confines every worker for as long as a copy of these settings lives.
  std::shared_ptr<const os::Confinement> confinement{};
};

}  // namespace gpulab
