#include <CL/opencl.hpp>
#include <string>
#include <vector>

// Runs the kernel scramble on the vector in: the first first_share values on devices[0] and the
// rest on devices[1], both at once. Either share may be empty, and the devices cannot share a
// context.
// source is the text of kernels/host_lab.cl, and out already has the size of in.
void host_split(const std::vector<cl::Device>& devices, const std::string& source,
                const std::vector<cl_uint>& in, cl_uint first_share, std::vector<cl_uint>& out) {
  // TODO
}
