#include "scrambling.hpp"

namespace gpulab::labs::host_pipeline {

std::vector<CaseGroup> cases(Random& random) {
  const uint prime = random.prime_near(700, 760);
  const uint large = random.between(20'000, 30'000) | 1U;
  return {
      {"one chunk", {scrambling(1, 4), scrambling(256, 256), scrambling(100, 512)}},
      {"whole chunks", {scrambling(12, 4), scrambling(512, 256), scrambling(1280, 256)}},
      {"ragged sizes", {scrambling(10, 4), scrambling(prime, 100), scrambling(513, 256)}},
      {"large", {scrambling(large, 2048)}},
  };
}

Exercise define() {
  return {
      .step = 4,
      .title = "Overlap transfers and kernels, with two queues and two buffers",
      .kernels = {"void host_pipeline(const cl::Context& context, const cl::Device& device, "
                  "const cl::Program& program, const std::vector<cl_uint>& in, cl_uint chunk, "
                  "std::vector<cl_uint>& out)"},
      .cases = cases,
      .prepare = prepare_scrambling,
      .sample = scrambling(400'000, 100'000),
      .budget =
          Budget{scrambling(8192, 1024),
                 {{.metric = Metric::command_chain,
                   .most = 20,
                   .solution = 12,
                   .hints = {"Use two buffers in turn, and make no transfer in the loop blocking. "
                             "Then one chunk can be transferred while another is computed."}},
                  {.metric = Metric::buffer_bytes, .most = 16384, .solution = 8192},
                  {.metric = Metric::moved_bytes, .most = 81920, .solution = 65536}}},
      .hints = {"First write it with one queue and one buffer. Each chunk needs a write, a launch "
                "and a read, and the last chunk may be shorter.",
                "Then use two in-order queues, each with its own buffer. Chunk c uses number c % 2 "
                "of both. The queues share nothing, so you need no events.",
                "No transfer in the loop may be blocking. Read directly into out, and call finish "
                "on both queues before you return."},
      .host = HostTask{.arguments = {"in", "chunk", "out"},
                       .kernel_file = "host_lab.cl",
                       .kernels = {{"scramble", {"n"}}}},
  };
}

}  // namespace gpulab::labs::host_pipeline
