// Sums 1000 numbers with the kernel in the file that its argument names.

#include <CL/cl.h>
#include <stdio.h>

enum { count = 1000, group = 64, groups = (count + group - 1) / group };

int main(int word_count, char** words) {
  static char text[4096];
  FILE* file = word_count > 1 ? fopen(words[1], "r") : NULL;
  if (file == NULL || fread(text, 1, sizeof text - 1, file) == 0 || fclose(file) != 0) {
    return 2;
  }
  cl_uint values[count];
  for (cl_uint index = 0; index < count; ++index) {
    values[index] = index;
  }

  cl_context context = clCreateContextFromType(NULL, CL_DEVICE_TYPE_CPU, NULL, NULL, NULL);
  cl_device_id device = NULL;
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(cl_device_id), &device, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  const char* source = text;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 1, &device, "-D GROUP=64", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "sum", NULL);

  cl_uint sums[groups] = {0};
  cl_mem in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
  cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof sums, NULL, NULL);
  const cl_uint n = count;
  const size_t local = group;
  const size_t global = groups * local;
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &in);
  clSetKernelArg(kernel, 1, sizeof(cl_mem), &out);
  clSetKernelArg(kernel, 2, sizeof n, &n);
  for (int round = 0; round < 3; ++round) {
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
  }
  clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof sums, sums, 0, NULL, NULL);

  cl_uint total = 0;
  for (int index = 0; index < groups; ++index) {
    total += sums[index];
  }
  printf("sum = %u\n", total);
  clReleaseMemObject(in);
  clReleaseMemObject(out);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
