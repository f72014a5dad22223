#include "exercise/exercise.hpp"

namespace gpulab::labs::hunt_events {

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  const auto a = trial.values<uint>(n);
  const auto b = trial.values<uint>(n);
  std::vector<uint> results;
  for (uint i = 0; i < n; ++i) {
    results.push_back(a[i] * a[i] - b[i]);
  }

  const BufferId first = trial.input(a);
  const BufferId second = trial.input(b);
  const BufferId out = trial.output<uint>(n);
  trial.call({first, second, out});
  trial.expect(out, results);
}

std::vector<CaseGroup> cases(Random& random) {
  const uint prime = random.prime_near(500, 600);
  const uint large = random.between(10'000, 15'000) | 1U;
  return {
      {"small", {{.n = 1}, {.n = 5}, {.n = 128, .data = Data::random}}},
      {"large", {{.n = prime, .data = Data::random}, {.n = large, .data = Data::random}}},
  };
}

Exercise define() {
  return {
      .step = 7,
      .title = "Repair host code with two queues",
      .kernels = {"void hunt_events(const cl::Context& context, const cl::Device& device, const "
                  "cl::Program& program, const std::vector<cl_uint>& a, const "
                  "std::vector<cl_uint>& b, std::vector<cl_uint>& out)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 200'000, .data = Data::random},
      .budget = Budget{{.n = 1024, .data = Data::random},
                       {{.metric = Metric::command_chain,
                         .most = 4,
                         .solution = 4,
                         .hints = {"square does not use b, so it must not wait for b. Only "
                                   "combine needs that upload."}}}},
      .hints = {"Draw the five commands. Draw an arrow wherever one reads a buffer that another "
                "writes. Then find the queue or the event behind each arrow.",
                "combine does have a wait list. Which upload is the event in that list from?",
                "A vector of events holds copies, made at the moment when the vector is made. A "
                "later command that fills the same variable does not change the vector."},
      .host = HostTask{.arguments = {"a", "b", "out"},
                       .kernel_file = "host_lab.cl",
                       .kernels = {{"square", {"n"}}, {"combine", {"n"}}}},
      .planted = Planted::unsafe,
  };
}

}  // namespace gpulab::labs::hunt_events
