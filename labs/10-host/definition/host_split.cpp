#include "scrambling.hpp"

namespace gpulab::labs::host_split {

std::vector<CaseGroup> cases(Random& random) {
  const uint prime = random.prime_near(70, 90);
  const uint large = random.between(20'000, 30'000) | 1U;
  return {
      {"two shares", {scrambling(7, 2), scrambling(large, large / 3)}},
      {"an empty share", {scrambling(prime, 0), scrambling(300, 300)}},
  };
}

Exercise define() {
  return {
      .step = 5,
      .title = "Share one job between two devices",
      .kernels = {"void host_split(const std::vector<cl::Device>& devices, const std::string& "
                  "source, const std::vector<cl_uint>& in, cl_uint first_share, "
                  "std::vector<cl_uint>& out)"},
      .cases = cases,
      .prepare = prepare_scrambling,
      .sample = scrambling(400'000, 250'000),
      .budget = Budget{scrambling(4096, 2048),
                       {{.metric = Metric::launch_chain,
                         .most = 1,
                         .solution = 1,
                         .hints = {"If the host waits for the first device, the second one has not "
                                   "even started. Enqueue the commands of both devices and flush "
                                   "both queues before you wait."}},
                        {.metric = Metric::busiest_device, .most = 2560, .solution = 2048},
                        {.metric = Metric::moved_bytes, .most = 40960, .solution = 32768},
                        {.metric = Metric::builds, .most = 2, .solution = 2}}},
      .hints = {"Each device needs its own context, queue, program, kernel and buffer. Write one "
                "helper function that starts a device and returns its queue, and call it twice.",
                "No command in that function may be blocking. Otherwise the second device starts "
                "only after the first has finished.",
                "OpenCL does not allow a buffer or a launch of size 0. Skip a device whose share "
                "is empty."},
      .host = HostTask{.stage = Stage::two_devices,
                       .arguments = {"in", "first_share", "out"},
                       .kernel_file = "host_lab.cl",
                       .kernels = {{"scramble", {"n"}}}},
  };
}

}  // namespace gpulab::labs::host_split
