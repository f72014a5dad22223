#include "run/workers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/os/confinement.hpp"
#include "base/os/files.hpp"
#include "base/text/text.hpp"
#include "course/source/signature.hpp"
#include "protocol/wire.hpp"

namespace gpulab {
namespace {

Job trial_job(std::size_t device) {
  const std::string signature = "kernel void double_it(global uint* value)";
  const uint value = 21;
  const Plan plan{{{Element::u32, to_bytes(&value, sizeof value)}},
                  {{Step::Kind::launch, "double_it", cover(1, 1), {BufferId{0}}}}};
  return {signature + " { *value *= 2; }", {parse_signature(signature)}, {{plan}}, device};
}

std::string fault_in(const Observation& trial) {
  if (trial.ending != Observation::Ending::completed) {
    return trial.reason;
  }
  if (trial.outcomes.empty()) {
    return "a plain kernel does not build:\n" + trial.build->log;
  }
  const Bytes& result = trial.outcomes.at(0).buffers.at(0);
  return !result.empty() && value_at(result, Element::u32, 0) == 42
             ? ""
             : "a plain kernel gives a wrong result";
}

std::string complaint_about(const Observation& trial) {
  const std::string fault = fault_in(trial);
  return fault.empty() || os::Confinement::current() == nullptr
             ? fault
             : fmt::format(
                   "{}\nIt ran in the sandbox, which may be the cause: see docs/security.md.",
                   trim(fault));
}

}  // namespace

std::vector<DeviceInfo> list_devices() {
  const os::ProcessResult process =
      os::run_process({.command = {beside_program("gpulab-device"), "--list"}});
  std::vector<DeviceInfo> devices;
  for (const Reply& reply : decode_replies(process.replies)) {
    if (const auto* device = std::get_if<DeviceInfo>(&reply)) {
      devices.push_back(*device);
    } else if (const auto* failed = std::get_if<Failed>(&reply)) {
      throw std::runtime_error(failed->reason);
    } else {
      return devices;
    }
  }
  throw std::runtime_error(fmt::format("OpenCL does not start: {}", trim(process.errors)));
}

Observation run_on_simulator(const Job& job, const os::ProcessLimits& limits) {
  // Huge pages, and reusing what one case has freed, spare most of its page faults.
  constexpr const char* allocation =
      "glibc.malloc.hugetlb=1:glibc.malloc.mmap_threshold=33554432:"
      "glibc.malloc.trim_threshold=67108864";
  return observe(job, Work::simulates,
                 {.command = {beside_program("gpulab-simulator")},
                  .environment = {{"GLIBC_TUNABLES", allocation}},
                  .limits = limits});
}

Observation run_on_device(const Job& job, const os::ProcessLimits& limits,
                          const std::atomic<bool>* cancelled) {
  // Otherwise PoCL compiles the kernel again for each size of group.
  return observe(job, Work::runs_kernels,
                 {.command = {beside_program("gpulab-device")},
                  .environment = {{"POCL_WORK_GROUP_SPECIALIZATION", "0"}},
                  .limits = limits,
                  .cancelled = cancelled});
}

std::string settled_program(const std::string& program, const os::ProcessLimits& limits) {
  const Observation seen = run_on_simulator({program, {}, {}}, limits);
  if (!seen.build || !seen.build->succeeded) {
    throw std::runtime_error("the simulator does not build the program: " +
                             (seen.build ? seen.build->log.substr(0, 600) : seen.reason));
  }
  return settled_program(program, *seen.build);
}

std::string settled_program(const std::string& program, const Build& simulators_build) {
  return simulators_build.settled_source.empty() ? program : simulators_build.settled_source;
}

std::string try_device(std::size_t device, const std::atomic<bool>* cancelled) {
  Job job = trial_job(device);
  // A program from the driver's cache would prove nothing about its compiler and linker.
  job.source += fmt::format(" constant long made_at = {};",
                            std::chrono::system_clock::now().time_since_epoch().count());
  return complaint_about(run_on_device(job, WorkerLimits{}.device, cancelled));
}

std::string try_simulator() {
  return complaint_about(run_on_simulator(trial_job(0), WorkerLimits{}.simulator));
}

}  // namespace gpulab
