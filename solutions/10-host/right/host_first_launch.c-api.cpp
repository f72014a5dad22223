// The C API, with every object released by hand, and the program loaded again from its binary.
#include <CL/opencl.hpp>

void host_first_launch(const cl::Device& device, const std::string& source,
                       const std::vector<cl_uint>& in, cl_uint width, cl_uint height,
                       std::vector<cl_uint>& out) {
  cl_device_id id = device();
  cl_context context = clCreateContext(nullptr, 1, &id, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, id, 0, nullptr);
  const char* text = source.c_str();
  cl_program first = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  clBuildProgram(first, 1, &id, nullptr, nullptr, nullptr);
  size_t length = 0;
  clGetProgramInfo(first, CL_PROGRAM_BINARY_SIZES, sizeof length, &length, nullptr);
  std::vector<unsigned char> binary(length);
  unsigned char* place = binary.data();
  clGetProgramInfo(first, CL_PROGRAM_BINARIES, sizeof place, &place, nullptr);
  const unsigned char* saved = place;
  cl_program program =
      clCreateProgramWithBinary(context, 1, &id, &length, &saved, nullptr, nullptr);
  clBuildProgram(program, 1, &id, nullptr, nullptr, nullptr);

  size_t bytes = 4 * in.size();
  cl_mem a = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, (void*)in.data(), nullptr);
  cl_mem b = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, nullptr);
  cl_kernel kernel = clCreateKernel(program, "emphasise", nullptr);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &a);
  clSetKernelArg(kernel, 1, sizeof(cl_mem), &b);
  clSetKernelArg(kernel, 2, sizeof width, &width);
  clSetKernelArg(kernel, 3, sizeof height, &height);
  clSetKernelArg(kernel, 4, 32 * 4, nullptr);
  size_t global[] = {(width + 31) / 32 * 32, height};
  size_t local[] = {32, 1};
  cl_event read;
  clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global, local, 0, nullptr, nullptr);
  clEnqueueReadBuffer(queue, b, CL_FALSE, 0, bytes, out.data(), 0, nullptr, &read);
  clFlush(queue);
  for (cl_int status = CL_QUEUED; status > CL_COMPLETE;) {
    clGetEventInfo(read, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  }

  clReleaseEvent(read);
  clReleaseKernel(kernel);
  clReleaseMemObject(a);
  clReleaseMemObject(b);
  clReleaseProgram(program);
  clReleaseProgram(first);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
}
