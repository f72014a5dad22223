// The device's worker: builds a job's source on a real OpenCL device and runs its plans.
// With --list it describes the devices instead, and protocol/timing.hpp has its options for timing.

#include <fmt/core.h>

#include <stdexcept>
#include <string_view>

#include "base/os/child.hpp"
#include "protocol/serve.hpp"
#include "protocol/signature_match.hpp"
#include "protocol/timing.hpp"
#include "workers/device/device_program.hpp"
#include "workers/device/timed_turns.hpp"
#include "workers/opencl/devices.hpp"

namespace gpulab::device {
namespace {

void list_devices() {
  std::size_t index = 0;
  for (const cl::Device& device : all_devices()) {
    send(describe(device, index++));
  }
}

void run_job(std::string_view option) {
  // The simulator may run beside it, and a student waits for that first.
  if (option.empty()) {
    os::lower_priority();
  }
  const Job job = receive_job();
  const cl::Device device = device_at(job.device);
  DeviceProgram program(option == time_one_unit_option ? one_unit_of(device) : device);
  send(Started{});
  const Build build = program.build(job.source, job.optimised);
  send(build);
  if (!can_run(job, build)) {
    return;
  }
  if (option == time_option || option == time_one_unit_option) {
    time_turns(program, job);
    return;
  }
  for (std::size_t index = 0; index < job.runs.size(); ++index) {
    // PoCL does most of its compiling at the first launch.
    constexpr int quick_seconds = 8;
    os::limit_cpu_time(job.runs[index].known_to_be_quick ? quick_seconds : 0);
    Outcome outcome = program.run(job.runs[index].plan);
    outcome.run = index;
    send(std::move(outcome));
  }
}

}  // namespace
}  // namespace gpulab::device

int main(int count, char** arguments) {
  const std::string_view option = count > 1 ? arguments[1] : "";
  gpulab::serve([option] {
    try {
      option == "--list" ? gpulab::device::list_devices() : gpulab::device::run_job(option);
    } catch (const cl::Error& error) {
      throw std::runtime_error(
          fmt::format("{} failed with OpenCL error {}", error.what(), error.err()));
    }
  });
}
