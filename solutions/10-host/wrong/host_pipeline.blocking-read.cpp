// Each read blocks, so the next chunk cannot set out.
#include <CL/opencl.hpp>
#include <algorithm>
#include <vector>

struct Lane {
  cl::CommandQueue queue;
  cl::Buffer buffer;
};

void host_pipeline(const cl::Context& context, const cl::Device& device, const cl::Program& program,
                   const std::vector<cl_uint>& in, cl_uint chunk, std::vector<cl_uint>& out) {
  Lane lanes[2];
  for (Lane& lane : lanes) {
    lane.queue = cl::CommandQueue(context, device);
    lane.buffer = cl::Buffer(context, CL_MEM_READ_WRITE, chunk * sizeof(cl_uint));
  }

  cl::Kernel kernel(program, "scramble");
  for (size_t first = 0; first < in.size(); first += chunk) {
    const auto& [queue, buffer] = lanes[first / chunk % 2];
    const cl_uint count = static_cast<cl_uint>(std::min<size_t>(chunk, in.size() - first));
    const size_t bytes = count * sizeof(cl_uint);
    kernel.setArg(0, buffer);
    kernel.setArg(1, count);
    queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, bytes, &in[first]);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, count);
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, &out[first]);  // draws: over-budget
    queue.flush();
  }
  for (const Lane& lane : lanes) {
    lane.queue.finish();
  }
}
