// The host waits for each kernel before it enqueues the next.
#include <CL/opencl.hpp>
#include <vector>

using Events = std::vector<cl::Event>;

void host_events(const cl::Context& context, const cl::Device& device, const cl::Program& program,
                 const std::vector<cl_uint>& in, std::vector<cl_uint>& out, cl_ulong& nanoseconds) {
  const cl::CommandQueue queue(context, device,
                               CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
  const cl_uint n = static_cast<cl_uint>(in.size());
  const size_t bytes = n * sizeof(cl_uint);
  const cl::Buffer input(context, CL_MEM_READ_ONLY, bytes);
  const cl::Buffer middle(context, CL_MEM_READ_WRITE, bytes);
  const cl::Buffer left(context, CL_MEM_READ_WRITE, bytes);
  const cl::Buffer right(context, CL_MEM_READ_WRITE, bytes);
  const cl::Buffer result(context, CL_MEM_WRITE_ONLY, bytes);

  const auto launch = [&](const char* name, const std::vector<cl::Buffer>& buffers,
                          const Events& after) {
    cl::Kernel kernel(program, name);
    cl_uint index = 0;
    for (const cl::Buffer& buffer : buffers) {
      kernel.setArg(index++, buffer);
    }
    kernel.setArg(index, n);
    cl::Event done;
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, n, cl::NullRange, &after, &done);
    done.wait();  // draws: over-budget
    return done;
  };

  cl::Event written;
  queue.enqueueWriteBuffer(input, CL_FALSE, 0, bytes, in.data(), nullptr, &written);
  const cl::Event spread = launch("spread", {input, middle}, {written});
  const cl::Event squared = launch("square", {middle, left}, {spread});
  const cl::Event halved = launch("halve", {middle, right}, {spread});
  const cl::Event combined = launch("combine", {left, right, result}, {squared, halved});
  const Events before_read{combined};
  queue.enqueueReadBuffer(result, CL_TRUE, 0, bytes, out.data(), &before_read);

  const cl_ulong start = combined.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  nanoseconds = combined.getProfilingInfo<CL_PROFILING_COMMAND_END>() - start;
}
