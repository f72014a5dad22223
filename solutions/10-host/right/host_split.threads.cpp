// A thread of the host for each device, which may then block. The buffers use out's own memory.
#include <CL/opencl.hpp>
#include <thread>

void host_split(const std::vector<cl::Device>& devices, const std::string& source,
                const std::vector<cl_uint>& in, cl_uint first_share, std::vector<cl_uint>& out) {
  out = in;
  const auto work = [&](int part, cl_uint first, cl_uint count) {
    if (count == 0) {
      return;
    }
    cl::Context context(devices[part]);
    cl::CommandQueue queue(context, devices[part]);
    cl::Buffer buffer(context, CL_MEM_USE_HOST_PTR, 4 * count, &out[first]);
    cl::Kernel kernel(cl::Program(context, source, true), "scramble");
    kernel.setArg(0, buffer);
    kernel.setArg(1, count);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, count);
    void* mapped = queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, 4 * count);
    queue.enqueueUnmapMemObject(buffer, mapped);
    queue.finish();
  };
  std::thread other(work, 0, 0, first_share);
  work(1, first_share, in.size() - first_share);
  other.join();
}
