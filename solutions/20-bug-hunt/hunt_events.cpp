#include <CL/opencl.hpp>
#include <vector>

// Sets out[i] to a[i] * a[i] - b[i], with the kernels square and combine of kernels/host_lab.cl.
// program is built, and a, b and out have the same size.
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

  // Two queues, so that b can travel to the device while square runs.
  const cl::CommandQueue uploads(context, device);
  const cl::CommandQueue work(context, device);

  cl::Event a_uploaded;
  uploads.enqueueWriteBuffer(a_buffer, CL_FALSE, 0, bytes, a.data(), nullptr, &a_uploaded);
  uploads.flush();
  const std::vector<cl::Event> after_a{a_uploaded};
  work.enqueueNDRangeKernel(square, cl::NullRange, n, cl::NullRange, &after_a);

  // A wait list holds copies of its events, so b needs a list of its own, made after its upload is
  // enqueued. The in-order queue already puts combine after square.
  cl::Event b_uploaded;
  uploads.enqueueWriteBuffer(b_buffer, CL_FALSE, 0, bytes, b.data(), nullptr, &b_uploaded);
  uploads.flush();
  const std::vector<cl::Event> after_b{b_uploaded};
  work.enqueueNDRangeKernel(combine, cl::NullRange, n, cl::NullRange, &after_b);

  // Every other command comes before this read, so nothing is left to wait for.
  work.enqueueReadBuffer(results, CL_TRUE, 0, bytes, out.data());
}
