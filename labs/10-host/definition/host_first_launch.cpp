#include "exercise/exercise.hpp"

namespace gpulab::labs::host_first_launch {

void prepare(Trial& trial) {
  const uint width = trial.shape().n;
  const auto in = trial.values<uint>(trial.shape().points());
  std::vector<uint> results(in.size());
  for (std::size_t i = 0; i < in.size(); ++i) {
    results[i] = 3 * in[i] - (i % width == 0 ? 0 : in[i - 1]);
  }

  const BufferId input = trial.input(in, {width});
  const BufferId out = trial.output<uint>(in.size(), {width});
  trial.call({input, width, trial.shape().height, out});
  trial.expect(out, results);
}

std::vector<CaseGroup> cases(Random& random) {
  const uint prime = random.prime_near(37, 61);
  const uint large = random.between(150, 200) | 1U;
  return {
      {"whole groups", {{.n = 64, .height = 32, .data = Data::random}}},
      {"ragged sizes", {{.n = 5, .height = 3}, {.n = 19, .height = prime, .data = Data::random}}},
      {"large", {{.n = large, .height = 131, .data = Data::random}}},
  };
}

Exercise define() {
  return {
      .step = 2,
      .title = "Do every step from a device to a result",
      .kernels = {"void host_first_launch(const cl::Device& device, const std::string& source, "
                  "const std::vector<cl_uint>& in, cl_uint width, cl_uint height, "
                  "std::vector<cl_uint>& out)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 5, .height = 3},
      .budget = Budget{{.n = 32, .height = 16, .data = Data::random},
                       {{.metric = Metric::builds, .most = 1, .solution = 1},
                        {.metric = Metric::moved_bytes, .most = 5120, .solution = 4096}}},
      .hints = {"The table in the section \"The objects\" has every call that you need. Read the "
                "parameters of emphasise in kernels/host_lab.cl, and set one argument for each.",
                "(width + side - 1) / side * side rounds width up to a multiple of side. A buffer "
                "of n values has n * sizeof(cl_uint) bytes.",
                "The last argument is not a buffer. It is cl::Local(bytes), with room for one "
                "cl_uint for each work-item of a group. Make the read blocking, so that out is "
                "ready when you return."},
      .host = HostTask{.arguments = {"in", "width", "height", "out"},
                       .kernel_file = "host_lab.cl",
                       .kernels = {{"emphasise", {"width", "height"}}}},
  };
}

}  // namespace gpulab::labs::host_first_launch
