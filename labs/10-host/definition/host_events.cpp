#include "exercise/exercise.hpp"

namespace gpulab::labs::host_events {

void prepare(Trial& trial) {
  const auto in = trial.values<uint>(trial.shape().n);
  std::vector<uint> results = in;
  for (uint& value : results) {
    const uint middle = 3 * value + 1;
    value = middle * middle - middle / 2;
  }

  const BufferId input = trial.input(in);
  const BufferId out = trial.output<uint>(in.size());
  trial.call({input, out});
  trial.expect(out, results);
}

std::vector<CaseGroup> cases(Random& random) {
  const uint prime = random.prime_near(300, 400);
  const uint large = random.between(20'000, 30'000) | 1U;
  return {
      {"whole groups", {{.n = 512, .data = Data::random}}},
      {"ragged sizes", {{.n = 1}, {.n = 7}, {.n = prime, .data = Data::random}}},
      {"large", {{.n = large, .data = Data::random}}},
  };
}

Exercise define() {
  return {
      .step = 3,
      .title = "Order a diamond of kernels with events, and time one",
      .kernels = {"void host_events(const cl::Context& context, const cl::Device& device, const "
                  "cl::Program& program, const std::vector<cl_uint>& in, std::vector<cl_uint>& "
                  "out, cl_ulong& nanoseconds)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 200'000, .data = Data::random},
      .budget = Budget{{.n = 1024, .data = Data::random},
                       {{.metric = Metric::launch_chain,
                         .most = 3,
                         .solution = 3,
                         .hints = {"No arrow joins square and halve. Use an out-of-order queue or "
                                   "two queues, so that nothing orders these two."}},
                        {.metric = Metric::moved_bytes, .most = 10240, .solution = 8192}}},
      .hints = {"Draw the commands, and an arrow wherever one reads what another writes. Do not "
                "forget the transfers.",
                "On an out-of-order queue each arrow is an event in a wait list, or crosses a "
                "barrier. No arrow joins square and halve. If you use two queues, flush each queue "
                "whose events the other waits for.",
                "An event has its times only when the host has waited for it, or for something "
                "that comes after it."},
      .host = HostTask{.arguments = {"in", "out"},
                       .kernel_file = "host_lab.cl",
                       .kernels = {{"spread", {"n"}},
                                   {"square", {"n"}},
                                   {"halve", {"n"}},
                                   {"combine", {"n"}}},
                       .timed_kernel = "combine"},
  };
}

}  // namespace gpulab::labs::host_events
