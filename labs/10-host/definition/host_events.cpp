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
      .title = "Order four kernels with events, and time one",
      .kernels = {"void host_events(const cl::Context& context, const cl::Device& device, const "
                  "cl::Program& program, const std::vector<cl_uint>& in, std::vector<cl_uint>& "
                  "out, cl_ulong& nanoseconds)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 200'000, .data = Data::random},
      .budget =
          Budget{{.n = 1024, .data = Data::random},
                 {{.metric = Metric::launch_chain,
                   .most = 3,
                   .solution = 3,
                   .hints = {"square and halve do not depend on each other. Use an out-of-order "
                             "queue or two queues, so that nothing orders them."}},
                  {.metric = Metric::moved_bytes, .most = 10240, .solution = 8192}}},
      .hints =
          {"Draw the commands, including the write and the read. Draw an arrow wherever one "
           "command reads what another one writes.",
           "Each arrow is one event in a wait list, so combine waits for two events. Make a wait "
           "list only after its commands are enqueued, because the vector copies the events.",
           "Ask for the times last. They exist only after the host has waited for combine, or for "
           "a command that comes after it."},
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
