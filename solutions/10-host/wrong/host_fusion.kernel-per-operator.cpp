// Launches a kernel for each operator, as plain operator overloading would.
#include <CL/opencl.hpp>

#include "expression.hpp"

const char* const text = R"(
kernel void apply(global const float* a, char symbol, global const float* b, global float* c) {
  const size_t i = get_global_id(0);
  c[i] = symbol == '+' ? a[i] + b[i] : symbol == '-' ? a[i] - b[i] : a[i] * b[i];
})";

struct Evaluator {
  cl::Context context;
  cl::CommandQueue queue;
  cl::Kernel kernel;
  size_t n;
  std::map<const std::vector<float>*, cl::Buffer> sent;

  cl::Buffer evaluate(const Expression& node) {
    if (sent.contains(node.values)) {
      return sent[node.values];
    }
    cl::Buffer result(context, CL_MEM_READ_WRITE, n * sizeof(float));
    if (node.kind == Expression::Kind::number) {
      queue.enqueueFillBuffer(result, node.number, 0, n * sizeof(float));
    } else if (node.kind == Expression::Kind::vector) {
      queue.enqueueWriteBuffer(result, CL_TRUE, 0, n * sizeof(float), node.values->data());
      sent[node.values] = result;
    } else {
      const cl::Buffer left = evaluate(node.operands[0]);
      const cl::Buffer right = evaluate(node.operands[1]);
      kernel.setArg(0, left);
      kernel.setArg(1, node.symbol);
      kernel.setArg(2, right);
      kernel.setArg(3, result);
      queue.enqueueNDRangeKernel(kernel, cl::NullRange, n);  // draws: over-budget
    }
    return result;
  }
};

void host_fusion(const cl::Context& context, const cl::Device& device, const Expression& expression,
                 std::vector<float>& out) {
  const cl::Kernel kernel(cl::Program(context, text, true), "apply");
  Evaluator evaluator{context, cl::CommandQueue(context, device), kernel, out.size(), {}};
  const cl::Buffer result = evaluator.evaluate(expression);
  evaluator.queue.enqueueReadBuffer(result, CL_TRUE, 0, out.size() * sizeof(float), out.data());
}
