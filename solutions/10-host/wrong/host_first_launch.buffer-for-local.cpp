// Passes a buffer for the local argument.
#include <CL/opencl.hpp>
#include <string>
#include <vector>

constexpr size_t side = 16;

size_t round_up(size_t items) { return (items + side - 1) / side * side; }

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
  const cl::Buffer tile(context, CL_MEM_READ_WRITE, side * side * sizeof(cl_uint));
  kernel.setArg(4, tile);  // draws: api-misuse

  const cl::NDRange global(round_up(width), round_up(height));
  queue.enqueueWriteBuffer(in_buffer, CL_FALSE, 0, bytes, in.data());
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, global, cl::NDRange(side, side));
  queue.enqueueReadBuffer(out_buffer, CL_TRUE, 0, bytes, out.data());
}
