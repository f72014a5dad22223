// Queue barriers in place of wait lists, kernel functors, and mapped buffers through cl::copy.
#include <CL/opencl.hpp>

void host_events(const cl::Context& context, const cl::Device& device, const cl::Program& program,
                 const std::vector<cl_uint>& in, std::vector<cl_uint>& out, cl_ulong& nanoseconds) {
  cl::CommandQueue queue(context, device,
                         cl::QueueProperties::OutOfOrder | cl::QueueProperties::Profiling);
  const cl_uint n = in.size();
  std::vector<cl::Buffer> b;
  b.reserve(5);
  for (int i = 0; i < 5; ++i) {
    b.emplace_back(context, CL_MEM_ALLOC_HOST_PTR, n * sizeof(cl_uint));
  }
  using Unary = cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint>;
  using Binary = cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl_uint>;
  const cl::EnqueueArgs range(queue, cl::NDRange((n + 63) / 64 * 64), cl::NDRange(64));

  cl::copy(queue, in.begin(), in.end(), b[0]);
  Unary(program, "spread")(range, b[0], b[1], n);
  queue.enqueueBarrierWithWaitList();
  Unary(program, "square")(range, b[1], b[2], n);
  Unary(program, "halve")(range, b[1], b[3], n);
  queue.enqueueBarrierWithWaitList();
  const cl::Event last = Binary(program, "combine")(range, b[2], b[3], b[4], n);
  last.wait();
  nanoseconds = last.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                last.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  cl::copy(queue, b[4], out.begin(), out.end());
}
