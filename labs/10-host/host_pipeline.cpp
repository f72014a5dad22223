#include <CL/opencl.hpp>
#include <algorithm>
#include <vector>

// Runs the kernel scramble on the vector in, chunk values at a time, so that one chunk can be
// transferred while another is computed. The last chunk may be shorter. program is built, and out
// has the size of in.
void host_pipeline(const cl::Context& context, const cl::Device& device, const cl::Program& program,
                   const std::vector<cl_uint>& in, cl_uint chunk, std::vector<cl_uint>& out) {
  // TODO
}
