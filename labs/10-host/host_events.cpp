#include <CL/opencl.hpp>
#include <vector>

// Runs four kernels of kernels/host_lab.cl on in: spread, then square and halve, which must be able
// to overlap, then combine. program is built, and out already has the size of in.
// Sets nanoseconds to the time that combine took on the device.
void host_events(const cl::Context& context, const cl::Device& device, const cl::Program& program,
                 const std::vector<cl_uint>& in, std::vector<cl_uint>& out, cl_ulong& nanoseconds) {
  // TODO
}
