#include <CL/opencl.hpp>
#include <vector>

// Looks at every device of every platform, and sets chosen to the best one that is available and
// has at least least_mebibytes of global memory. A GPU beats any other type; then the larger
// product of compute units and clock frequency wins; then the one that is listed first.
// If no device is suitable, chosen stays empty.
void host_devices(cl_uint least_mebibytes, cl::Device& chosen) {
  // TODO
}
