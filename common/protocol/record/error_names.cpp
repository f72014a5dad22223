#include "protocol/record/error_names.hpp"

#include <CL/cl.h>

namespace gpulab::host {

std::string error_name(int error) {
#define GPULAB_NAME(code) \
  case code:              \
    return #code;
  switch (error) {
    GPULAB_NAME(CL_DEVICE_NOT_FOUND)
    GPULAB_NAME(CL_DEVICE_NOT_AVAILABLE)
    GPULAB_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE)
    GPULAB_NAME(CL_OUT_OF_RESOURCES)
    GPULAB_NAME(CL_OUT_OF_HOST_MEMORY)
    GPULAB_NAME(CL_PROFILING_INFO_NOT_AVAILABLE)
    GPULAB_NAME(CL_MEM_COPY_OVERLAP)
    GPULAB_NAME(CL_BUILD_PROGRAM_FAILURE)
    GPULAB_NAME(CL_MISALIGNED_SUB_BUFFER_OFFSET)
    GPULAB_NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
    GPULAB_NAME(CL_KERNEL_ARG_INFO_NOT_AVAILABLE)
    GPULAB_NAME(CL_INVALID_VALUE)
    GPULAB_NAME(CL_INVALID_DEVICE_TYPE)
    GPULAB_NAME(CL_INVALID_PLATFORM)
    GPULAB_NAME(CL_INVALID_DEVICE)
    GPULAB_NAME(CL_INVALID_CONTEXT)
    GPULAB_NAME(CL_INVALID_QUEUE_PROPERTIES)
    GPULAB_NAME(CL_INVALID_COMMAND_QUEUE)
    GPULAB_NAME(CL_INVALID_HOST_PTR)
    GPULAB_NAME(CL_INVALID_MEM_OBJECT)
    GPULAB_NAME(CL_INVALID_BINARY)
    GPULAB_NAME(CL_INVALID_BUILD_OPTIONS)
    GPULAB_NAME(CL_INVALID_PROGRAM)
    GPULAB_NAME(CL_INVALID_PROGRAM_EXECUTABLE)
    GPULAB_NAME(CL_INVALID_KERNEL_NAME)
    GPULAB_NAME(CL_INVALID_KERNEL)
    GPULAB_NAME(CL_INVALID_ARG_INDEX)
    GPULAB_NAME(CL_INVALID_ARG_VALUE)
    GPULAB_NAME(CL_INVALID_ARG_SIZE)
    GPULAB_NAME(CL_INVALID_KERNEL_ARGS)
    GPULAB_NAME(CL_INVALID_WORK_DIMENSION)
    GPULAB_NAME(CL_INVALID_WORK_GROUP_SIZE)
    GPULAB_NAME(CL_INVALID_WORK_ITEM_SIZE)
    GPULAB_NAME(CL_INVALID_GLOBAL_OFFSET)
    GPULAB_NAME(CL_INVALID_EVENT_WAIT_LIST)
    GPULAB_NAME(CL_INVALID_EVENT)
    GPULAB_NAME(CL_INVALID_OPERATION)
    GPULAB_NAME(CL_INVALID_BUFFER_SIZE)
    GPULAB_NAME(CL_INVALID_GLOBAL_WORK_SIZE)
    default:
      return "error " + std::to_string(error);
  }
#undef GPULAB_NAME
}

std::string advice_on_error(int error) {
  switch (error) {
    case CL_INVALID_PROGRAM_EXECUTABLE:
      return "The program has not been built for this device. Call its build function first.";
    case CL_INVALID_KERNEL_NAME:
      return "The program has no kernel of that name. Compare the spelling with its source.";
    case CL_INVALID_DEVICE:
      return "The device must not be empty. If the call has a context, the device must belong to "
             "it.";
    case CL_DEVICE_NOT_FOUND:
      return "This machine has no such device. Use the one that the function is given.";
    default:
      return {};
  }
}

}  // namespace gpulab::host
