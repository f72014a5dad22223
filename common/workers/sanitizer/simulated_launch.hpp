#pragma once

#include "workers/sanitizer/sanitizer.hpp"

namespace gpulab::sanitize {

/// Null where the simulator does not have the kernel.
const KernelInfo* signature_of(const KernelState& kernel);

/// One launch that the simulator runs in place of the driver.
class SimulatedLaunch {
 public:
  /// A local size of zeros leaves the choice open.
  SimulatedLaunch(const Order& order, const Object& kernel, const Range& range)
      : order_(order),
        object_(kernel),
        kernel_(std::get<KernelState>(kernel.state)),
        range_(range) {}

  /// Fills in the command's accesses. If it returns a reason, in words that complete "because",
  /// nothing has happened and the launch is the driver's.
  std::string run(host::Command& command);

 private:
  /// Whether the driver would take it.
  [[nodiscard]] bool is_valid(const KernelInfo& signature, cl_device_id device) const;
  std::string lay_out(const KernelInfo& signature);
  BufferId add_buffer(const Object& memory, const std::string& name);
  [[nodiscard]] bool has_written_overlap(const std::vector<Footprint>& footprints) const;
  void take_over(std::size_t buffer, const SimulatorLink::Result& result, host::Command& command);
  void report_barred_use(std::size_t buffer, const Footprint& footprint,
                         std::span<const host::Access> accesses) const;
  [[nodiscard]] const MemoryState& memory(std::size_t buffer) const {
    return std::get<MemoryState>(buffers_.at(buffer)->state);
  }

  const Order& order_;
  const Object& object_;
  const KernelState& kernel_;
  Range range_;
  Plan plan_;
  /// Those of the plan.
  std::vector<const Object*> buffers_;
};

}  // namespace gpulab::sanitize
