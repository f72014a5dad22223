#include <CL/opencl.hpp>
#include <string>
#include <vector>

// Runs the kernel emphasise on the device. source is the text of kernels/host_lab.cl.
// in has height rows of width values, and out already has the same size.
void host_first_launch(const cl::Device& device, const std::string& source,
                       const std::vector<cl_uint>& in, cl_uint width, cl_uint height,
                       std::vector<cl_uint>& out) {
  // TODO
}
