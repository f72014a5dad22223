// Gives the size of the data as the global size, though it is not a multiple of the local one.
#include <CL/opencl.hpp>
#include <string>
#include <vector>

constexpr size_t side = 16;

void host_first_launch(const cl::Device& device, const std::string& source,
                       const std::vector<cl_uint>& in, cl_uint width, cl_uint height,
                       std::vector<cl_uint>& out) {
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device);
  const cl::Program program(context, source);
  program.build();

  const size_t bytes = in.size() * sizeof(cl_uint);
  const cl::Buffer in_buffer(context, CL_MEM_READ_ONLY, bytes);
  const cl::Buffer out_buffer(context, CL_MEM_WRITE_ONLY, bytes);
  cl::Kernel kernel(program, "emphasise");
  kernel.setArg(0, in_buffer);
  kernel.setArg(1, out_buffer);
  kernel.setArg(2, width);
  kernel.setArg(3, height);
  kernel.setArg(4, cl::Local(side * side * sizeof(cl_uint)));

  const cl::NDRange global(width, height);
  queue.enqueueWriteBuffer(in_buffer, CL_FALSE, 0, bytes, in.data());
  const cl::NDRange local(side, side);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, global, local);  // draws: api-misuse
  queue.enqueueReadBuffer(out_buffer, CL_TRUE, 0, bytes, out.data());
}
