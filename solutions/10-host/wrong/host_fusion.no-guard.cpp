// The launch is rounded up to whole groups, and the kernel has no guard.
#include <CL/opencl.hpp>
#include <algorithm>
#include <string>
#include <vector>

#include "expression.hpp"

// The leaves of the tree, which become the kernel's parameters v0, v1 ... and c0, c1 ...
struct Leaves {
  std::vector<const std::vector<float>*> vectors;
  std::vector<float> numbers;
};

std::string text_of(const Expression& node, Leaves& leaves) {
  if (node.kind == Expression::Kind::number) {
    leaves.numbers.push_back(node.number);
    return "c" + std::to_string(leaves.numbers.size() - 1);
  }
  if (node.kind == Expression::Kind::vector) {
    auto& known = leaves.vectors;
    const size_t index = std::find(known.begin(), known.end(), node.values) - known.begin();
    if (index == known.size()) {
      known.push_back(node.values);
    }
    return "v" + std::to_string(index) + "[i]";
  }
  const std::string left = text_of(node.operands[0], leaves);
  const std::string right = text_of(node.operands[1], leaves);
  return "(" + left + " " + node.symbol + " " + right + ")";
}

std::string kernel_for(const std::string& formula, const Leaves& leaves) {
  std::string text = "kernel void fused(global float* out";
  for (size_t index = 0; index < leaves.vectors.size(); ++index) {
    text += ", global const float* v" + std::to_string(index);
  }
  for (size_t index = 0; index < leaves.numbers.size(); ++index) {
    text += ", float c" + std::to_string(index);
  }
  return text + ") {\n  const size_t i = get_global_id(0);\n  out[i] = " + formula + ";\n}\n";
}

void host_fusion(const cl::Context& context, const cl::Device& device, const Expression& expression,
                 std::vector<float>& out) {
  Leaves leaves;
  const std::string formula = text_of(expression, leaves);
  const cl::Program program(context, kernel_for(formula, leaves));
  program.build();

  const cl::CommandQueue queue(context, device);
  const size_t bytes = out.size() * sizeof(float);
  const cl::Buffer result(context, CL_MEM_WRITE_ONLY, bytes);
  cl::Kernel kernel(program, "fused");
  cl_uint argument = 0;
  kernel.setArg(argument++, result);
  // setArg does not keep a buffer alive.
  std::vector<cl::Buffer> buffers;
  for (const std::vector<float>* values : leaves.vectors) {
    buffers.emplace_back(context, CL_MEM_READ_ONLY, bytes);
    queue.enqueueWriteBuffer(buffers.back(), CL_FALSE, 0, bytes, values->data());
    kernel.setArg(argument++, buffers.back());
  }
  for (const float number : leaves.numbers) {
    kernel.setArg(argument++, number);
  }

  const size_t group = 64;
  const size_t items = (out.size() + group - 1) / group * group;
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, items, group);  // draws: out-of-bounds
  queue.enqueueReadBuffer(result, CL_TRUE, 0, bytes, out.data());
}
