#include <CL/opencl.hpp>
#include <string>
#include <vector>

// Sets the device to work and does not wait. OpenCL keeps alive what the commands need.
cl::CommandQueue start(const cl::Device& device, const std::string& source, const cl_uint* in,
                       cl_uint count, cl_uint* out) {
  const cl::Context context(device);
  cl::CommandQueue queue(context, device);
  const cl::Program program(context, source);
  program.build();

  const size_t bytes = count * sizeof(cl_uint);
  const cl::Buffer buffer(context, CL_MEM_READ_WRITE, bytes);
  cl::Kernel kernel(program, "scramble");
  kernel.setArg(0, buffer);
  kernel.setArg(1, count);
  queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, bytes, in);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, count);
  queue.enqueueReadBuffer(buffer, CL_FALSE, 0, bytes, out);
  queue.flush();
  return queue;
}

void host_split(const std::vector<cl::Device>& devices, const std::string& source,
                const std::vector<cl_uint>& in, cl_uint first_share, std::vector<cl_uint>& out) {
  const cl_uint bounds[] = {0, first_share, static_cast<cl_uint>(in.size())};
  std::vector<cl::CommandQueue> queues;
  for (size_t part = 0; part < 2; ++part) {
    const cl_uint first = bounds[part];
    const cl_uint count = bounds[part + 1] - first;
    if (count > 0) {
      queues.push_back(start(devices[part], source, &in[first], count, &out[first]));
    }
  }
  for (const cl::CommandQueue& queue : queues) {
    queue.finish();
  }
}
