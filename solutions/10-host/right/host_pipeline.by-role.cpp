// One queue for transfers and one for kernels, joined by events. A chunk is fetched one turn late.
#include <CL/opencl.hpp>

void host_pipeline(const cl::Context& context, const cl::Device& device, const cl::Program& program,
                   const std::vector<cl_uint>& in, cl_uint chunk, std::vector<cl_uint>& out) {
  const cl::CommandQueue transfers(context, device);
  const cl::CommandQueue kernels(context, device);
  const cl::Buffer buffers[] = {{context, CL_MEM_READ_WRITE, chunk * sizeof(cl_uint)},
                                {context, CL_MEM_READ_WRITE, chunk * sizeof(cl_uint)}};
  std::vector<cl::Event> computed[2] = {std::vector<cl::Event>(1), std::vector<cl::Event>(1)};
  cl::Kernel kernel(program, "scramble");
  const size_t chunks = (in.size() + chunk - 1) / chunk;
  const auto count = [&](size_t k) -> cl_uint {
    return std::min<size_t>(chunk, in.size() - k * chunk);
  };

  for (size_t k = 0; k <= chunks; ++k) {
    if (k < chunks) {
      std::vector<cl::Event> written(1);
      transfers.enqueueWriteBuffer(buffers[k % 2], CL_FALSE, 0, 4 * count(k), &in[k * chunk],
                                   nullptr, &written[0]);
      transfers.flush();
      kernel.setArg(0, buffers[k % 2]);
      kernel.setArg(1, count(k));
      kernels.enqueueNDRangeKernel(kernel, cl::NullRange, (chunk + 63) / 64 * 64, 64, &written,
                                   &computed[k % 2][0]);
      kernels.flush();
    }
    if (k > 0) {
      const size_t j = k - 1;
      transfers.enqueueReadBuffer(buffers[j % 2], CL_FALSE, 0, 4 * count(j), &out[j * chunk],
                                  &computed[j % 2]);
    }
  }
  transfers.finish();
}
