#include <CL/opencl.hpp>
#include <string>
#include <vector>

#include "expression.hpp"

// Computes the expression for each index of out, with one launch of a kernel whose text this
// function writes. Every vector in the expression has the size of out.
void host_fusion(const cl::Context& context, const cl::Device& device, const Expression& expression,
                 std::vector<float>& out) {
  // TODO
}
