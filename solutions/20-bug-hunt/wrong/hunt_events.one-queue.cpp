// Safe, but square and the upload of b can no longer overlap.
#include <CL/opencl.hpp>
#include <vector>

void hunt_events(const cl::Context& context, const cl::Device& device, const cl::Program& program,
                 const std::vector<cl_uint>& a, const std::vector<cl_uint>& b,
                 std::vector<cl_uint>& out) {
  const cl_uint n = static_cast<cl_uint>(a.size());
  const size_t bytes = n * sizeof(cl_uint);
  const cl::Buffer a_buffer(context, CL_MEM_READ_ONLY, bytes);
  const cl::Buffer b_buffer(context, CL_MEM_READ_ONLY, bytes);
  const cl::Buffer squares(context, CL_MEM_READ_WRITE, bytes);
  const cl::Buffer results(context, CL_MEM_WRITE_ONLY, bytes);

  cl::Kernel square(program, "square");
  square.setArg(0, a_buffer);
  square.setArg(1, squares);
  square.setArg(2, n);
  cl::Kernel combine(program, "combine");
  combine.setArg(0, squares);
  combine.setArg(1, b_buffer);
  combine.setArg(2, results);
  combine.setArg(3, n);

  const cl::CommandQueue work(context, device);

  work.enqueueWriteBuffer(a_buffer, CL_FALSE, 0, bytes, a.data());
  work.enqueueWriteBuffer(b_buffer, CL_FALSE, 0, bytes, b.data());
  work.enqueueNDRangeKernel(square, cl::NullRange, n);
  work.enqueueNDRangeKernel(combine, cl::NullRange, n);
  work.enqueueReadBuffer(results, CL_TRUE, 0, bytes, out.data());  // draws: over-budget
}
