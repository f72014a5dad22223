#include <CL/opencl.hpp>
#include <algorithm>
#include <vector>

// Puts in through the kernel scramble, chunk values at a time, so that one chunk can travel while
// another is computed. The last may be shorter. program is built, and out has the size of in.
void host_pipeline(const cl::Context& context, const cl::Device& device, const cl::Program& program,
                   const std::vector<cl_uint>& in, cl_uint chunk, std::vector<cl_uint>& out) {
  // TODO
}
