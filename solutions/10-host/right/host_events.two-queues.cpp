// Two in-order queues, which every device has. Each is flushed before the other needs its event.
#include <CL/opencl.hpp>

void host_events(const cl::Context& context, const cl::Device& device, const cl::Program& program,
                 const std::vector<cl_uint>& in, std::vector<cl_uint>& out, cl_ulong& nanoseconds) {
  const cl::CommandQueue queue(context, device, CL_QUEUE_PROFILING_ENABLE);
  const cl::CommandQueue branch(context, device);
  const cl_uint n = in.size();
  const size_t bytes = n * sizeof(cl_uint);
  const cl::Buffer input(context, CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY, bytes);
  const cl::Buffer middle(context, CL_MEM_HOST_NO_ACCESS, bytes);
  const cl::Buffer left(context, CL_MEM_HOST_NO_ACCESS, bytes);
  const cl::Buffer right(context, CL_MEM_HOST_NO_ACCESS, bytes);
  const cl::Buffer result(context, CL_MEM_WRITE_ONLY | CL_MEM_HOST_READ_ONLY, bytes);

  const auto launch = [&](const cl::CommandQueue& where, const char* name,
                          const std::vector<cl::Buffer>& buffers,
                          const std::vector<cl::Event>& after) {
    cl::Kernel kernel(program, name);
    cl_uint index = 0;
    for (const cl::Buffer& buffer : buffers) {
      kernel.setArg(index++, buffer);
    }
    kernel.setArg(index, n);
    cl::Event done;
    where.enqueueNDRangeKernel(kernel, cl::NullRange, n, cl::NullRange, &after, &done);
    return done;
  };

  queue.enqueueWriteBuffer(input, CL_FALSE, 0, bytes, in.data());
  const cl::Event spread = launch(queue, "spread", {input, middle}, {});
  queue.flush();
  const cl::Event halved = launch(branch, "halve", {middle, right}, {spread});
  branch.flush();
  launch(queue, "square", {middle, left}, {});
  const cl::Event combined = launch(queue, "combine", {left, right, result}, {halved});
  queue.enqueueReadBuffer(result, CL_TRUE, 0, bytes, out.data());
  nanoseconds = combined.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                combined.getProfilingInfo<CL_PROFILING_COMMAND_START>();
}
