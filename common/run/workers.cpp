#include "run/workers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/os/confinement.hpp"
#include "base/os/files.hpp"
#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "course/source/signature.hpp"
#include "run/worker.hpp"

namespace gpulab {
namespace {

Observation observe(const Job& job, const LentPlans& plans, os::ProcessRequest request,
                    bool crashes_are_ours) {
  request.write_input = [&](const os::TextSink& write) { write_job(job, plans, write); };
  Observation observation;
  os::ProcessResult process;
  try {
    process = os::run_process(request);
  } catch (const std::system_error& error) {
    observation.ending = Observation::Ending::broke_down;
    observation.reason = error.what();
    return observation;
  }

  observation.printed = std::move(process.output);
  bool started = false;
  bool completed = false;
  std::optional<std::string> failure;
  for (Reply& reply : decode_replies(process.replies)) {
    started = started || std::holds_alternative<Started>(reply);
    completed = std::holds_alternative<Completed>(reply);
    if (auto* build = std::get_if<Build>(&reply)) {
      observation.build = std::move(*build);
    } else if (auto* outcome = std::get_if<Outcome>(&reply);
               outcome && outcome->run < job.runs.size()) {
      observation.outcomes[outcome->run] = std::move(*outcome);
    } else if (auto* failed = std::get_if<Failed>(&reply)) {
      failure = failed->reason;
    }
  }
  if (completed && observation.build) {
    return observation;
  }

  explain_ending(observation, process, request.limits);
  const bool crashed = observation.ending == Observation::Ending::crashed;
  // A built-in that PoCL cannot link would pass for a crash.
  const bool lacks_built_in =
      contains(process.errors, "undefined symbol") && contains(process.errors, "_cl_");
  if (failure || !started || (crashed && (crashes_are_ours || lacks_built_in))) {
    observation.ending = Observation::Ending::broke_down;
    observation.reason = failure.value_or(observation.reason) + "\n" +
                         std::string(trim(process.errors).substr(0, 600));
  }
  const std::size_t next =
      observation.outcomes.empty() ? 0 : observation.outcomes.rbegin()->first + 1;
  if (next < job.runs.size()) {
    observation.interrupted_case = next;
  }
  return observation;
}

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

os::Path beside_program(const char* name) {
  return os::Path(os::own_executable()).replace_filename(name);
}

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

Observation run_on_simulator(const Job& job, const os::ProcessLimits& limits,
                             const LentPlans& plans) {
  // Huge pages, and reusing what one case has freed, spare most of its page faults.
  constexpr const char* allocation =
      "glibc.malloc.hugetlb=1:glibc.malloc.mmap_threshold=33554432:"
      "glibc.malloc.trim_threshold=67108864";
  // An interpreter should survive any kernel.
  return observe(job, plans,
                 {.command = {beside_program("gpulab-simulator")},
                  .environment = {{"GLIBC_TUNABLES", allocation}},
                  .limits = limits},
                 true);
}

Observation run_on_device(const Job& job, const os::ProcessLimits& limits,
                          const std::atomic<bool>* cancelled, const LentPlans& plans) {
  // Otherwise PoCL compiles the kernel again for each size of group.
  return observe(job, plans,
                 {.command = {beside_program("gpulab-device")},
                  .environment = {{"POCL_WORK_GROUP_SPECIALIZATION", "0"}},
                  .limits = limits,
                  .cancelled = cancelled},
                 false);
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
