// The two ways into the recorder. The ICD loader takes it as a layer (OPENCL_LAYERS). Where the
// loader knows no layers it is preloaded, and its functions hide the loader's of the same names.

#include <CL/cl_layer.h>
#include <dlfcn.h>

#include <algorithm>
#include <cstring>

#include "workers/recorder/recorder.hpp"

// clang-format off
#define GPULAB_RECORDED(X) \
  X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetDeviceIDs) X(clGetDeviceInfo) X(clRetainDevice) \
  X(clReleaseDevice) X(clCreateContext) X(clCreateContextFromType) X(clRetainContext) \
  X(clReleaseContext) X(clCreateCommandQueue) X(clRetainCommandQueue) X(clReleaseCommandQueue) \
  X(clCreateBuffer) X(clCreateSubBuffer) X(clGetMemObjectInfo) X(clRetainMemObject) \
  X(clReleaseMemObject) X(clEnqueueReadBuffer) X(clEnqueueWriteBuffer) X(clEnqueueCopyBuffer) \
  X(clEnqueueFillBuffer) X(clEnqueueMapBuffer) X(clEnqueueUnmapMemObject) \
  X(clEnqueueMigrateMemObjects) X(clCreateProgramWithSource) X(clCreateProgramWithBinary) \
  X(clBuildProgram) X(clRetainProgram) X(clReleaseProgram) X(clCreateKernel) \
  X(clCreateKernelsInProgram) X(clGetKernelWorkGroupInfo) X(clSetKernelArg) X(clRetainKernel) \
  X(clReleaseKernel) X(clEnqueueNDRangeKernel) X(clEnqueueTask) X(clEnqueueMarker) \
  X(clEnqueueMarkerWithWaitList) X(clEnqueueBarrier) X(clEnqueueBarrierWithWaitList) \
  X(clEnqueueWaitForEvents) X(clFlush) X(clFinish) X(clWaitForEvents) X(clGetEventInfo) \
  X(clGetEventProfilingInfo) X(clRetainEvent) X(clReleaseEvent) X(clCreateUserEvent) \
  X(clSetEventCallback) X(clCreateImage) X(clEnqueueReadBufferRect) X(clEnqueueWriteBufferRect) \
  X(clEnqueueCopyBufferRect) X(clEnqueueNativeKernel) X(clLinkProgram)
// What the recorder calls, and lets through unseen.
#define GPULAB_UNRECORDED(X) \
  X(clGetKernelInfo) X(clGetKernelArgInfo) X(clGetProgramInfo) X(clGetProgramBuildInfo)
// clang-format on

namespace gpulab::host {
namespace {

const cl_icd_dispatch* next_layer = nullptr;

cl_icd_dispatch hidden_functions() {
  cl_icd_dispatch table{};
#define GPULAB_FIND(name) \
  table.name = reinterpret_cast<decltype(table.name)>(dlsym(RTLD_NEXT, #name));
  GPULAB_RECORDED(GPULAB_FIND)
  GPULAB_UNRECORDED(GPULAB_FIND)
#undef GPULAB_FIND
  return table;
}

}  // namespace

const cl_icd_dispatch& driver() {
  if (next_layer != nullptr) {
    return *next_layer;
  }
  static const cl_icd_dispatch hidden = hidden_functions();
  return hidden;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

Control* gpulab_recorder_control() { return &recorder(); }

cl_int clGetLayerInfo(cl_layer_info what, size_t room, void* value, size_t* needed) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  return what == CL_LAYER_API_VERSION ? answer_query(&version, sizeof version, room, value, needed)
                                      : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* own_entries,
                   const cl_icd_dispatch** own) {
  static cl_icd_dispatch table{};
  *own_entries = std::min(entries, static_cast<cl_uint>(sizeof table / sizeof(void*)));
  std::memcpy(&table, target, *own_entries * sizeof(void*));
#define GPULAB_ENTER(name) table.name = ::name;
  GPULAB_RECORDED(GPULAB_ENTER)
#undef GPULAB_ENTER
  next_layer = target;
  *own = &table;
  return CL_SUCCESS;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::host
