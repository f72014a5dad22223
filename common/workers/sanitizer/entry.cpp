// The two ways into the sanitizer. The ICD loader takes it as a layer (OPENCL_LAYERS). Where the
// loader knows no layers it is preloaded, and its functions hide the loader's of the same names.

#include "workers/sanitizer/driver.hpp"
// After that header, which chooses the version of OpenCL.
#include <CL/cl_layer.h>
#include <dlfcn.h>

#include <algorithm>
#include <cstring>

// clang-format off
#define GPULAB_WATCHED(X) \
  X(clCreateContext) X(clCreateContextFromType) X(clCreateCommandQueue) \
  X(clCreateCommandQueueWithProperties) X(clCreateSampler) X(clCreateSamplerWithProperties) \
  X(clSVMAlloc) X(clCreatePipe) X(clGetExtensionFunctionAddress) \
  X(clGetExtensionFunctionAddressForPlatform) X(clEnqueueMarkerWithWaitList) \
  X(clEnqueueBarrierWithWaitList) X(clEnqueueMarker) X(clEnqueueBarrier) \
  X(clEnqueueWaitForEvents) X(clFlush) X(clFinish) X(clWaitForEvents) X(clCreateUserEvent) \
  X(clSetUserEventStatus) X(clSetEventCallback) X(clGetEventInfo) X(clGetEventProfilingInfo) \
  X(clSetKernelArg) X(clSetKernelArgSVMPointer) X(clEnqueueNDRangeKernel) X(clEnqueueTask) \
  X(clEnqueueNativeKernel) X(clCreateBuffer) X(clCreateBufferWithProperties) X(clCreateSubBuffer) \
  X(clCreateImage) X(clCreateImageWithProperties) X(clCreateImage2D) X(clCreateImage3D) \
  X(clCreateProgramWithSource) X(clCreateProgramWithBinary) X(clCreateProgramWithBuiltInKernels) \
  X(clCreateProgramWithIL) X(clBuildProgram) X(clCompileProgram) X(clLinkProgram) \
  X(clCreateKernel) X(clCreateKernelsInProgram) X(clCloneKernel) X(clEnqueueReadBuffer) \
  X(clEnqueueWriteBuffer) X(clEnqueueCopyBuffer) X(clEnqueueFillBuffer) \
  X(clEnqueueReadBufferRect) X(clEnqueueWriteBufferRect) X(clEnqueueCopyBufferRect) \
  X(clEnqueueReadImage) X(clEnqueueWriteImage) X(clEnqueueFillImage) X(clEnqueueCopyImage) \
  X(clEnqueueCopyImageToBuffer) X(clEnqueueCopyBufferToImage) X(clEnqueueMapBuffer) \
  X(clEnqueueMapImage) X(clEnqueueUnmapMemObject) X(clEnqueueMigrateMemObjects) \
  X(clRetainContext) X(clReleaseContext) X(clRetainCommandQueue) X(clReleaseCommandQueue) \
  X(clRetainMemObject) X(clReleaseMemObject) X(clRetainSampler) X(clReleaseSampler) \
  X(clRetainProgram) X(clReleaseProgram) X(clRetainKernel) X(clReleaseKernel) X(clRetainEvent) \
  X(clReleaseEvent)
// What the sanitizer calls, and lets through unseen.
#define GPULAB_UNWATCHED(X) \
  X(clGetCommandQueueInfo) X(clGetDeviceInfo) X(clGetImageInfo) X(clGetKernelInfo) \
  X(clGetKernelWorkGroupInfo) X(clGetMemObjectInfo) X(clGetProgramInfo) X(clGetSamplerInfo)
// clang-format on

namespace gpulab::sanitize {
namespace {

const cl_icd_dispatch* next_layer = nullptr;

cl_icd_dispatch loaders_functions() {
  // By its name, since a program such as Python keeps it out of the reach of RTLD_NEXT.
  void* loader = dlopen("libOpenCL.so.1", RTLD_LAZY);
  cl_icd_dispatch table{};
#define GPULAB_FIND(name) table.name = reinterpret_cast<decltype(table.name)>(dlsym(loader, #name));
  GPULAB_WATCHED(GPULAB_FIND)
  GPULAB_UNWATCHED(GPULAB_FIND)
#undef GPULAB_FIND
  return table;
}

}  // namespace

const cl_icd_dispatch& driver() {
  if (next_layer != nullptr) {
    return *next_layer;
  }
  static const cl_icd_dispatch hidden = loaders_functions();
  return hidden;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_int clGetLayerInfo(cl_layer_info what, size_t room, void* value, size_t* needed) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (what != CL_LAYER_API_VERSION || (value != nullptr && room < sizeof version)) {
    return CL_INVALID_VALUE;
  }
  if (value != nullptr) {
    std::memcpy(value, &version, sizeof version);
  }
  if (needed != nullptr) {
    *needed = sizeof version;
  }
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* own_entries,
                   const cl_icd_dispatch** own) {
  // A program may hold two loaders. The table is the first one's, and only that gets the layer.
  static cl_icd_dispatch table{};
  if (next_layer != nullptr) {
    return CL_INVALID_OPERATION;
  }
  *own_entries = std::min(entries, static_cast<cl_uint>(sizeof table / sizeof(void*)));
  std::memcpy(&table, target, *own_entries * sizeof(void*));
#define GPULAB_ENTER(name) table.name = ::name;
  GPULAB_WATCHED(GPULAB_ENTER)
#undef GPULAB_ENTER
  next_layer = target;
  *own = &table;
  return CL_SUCCESS;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::sanitize
