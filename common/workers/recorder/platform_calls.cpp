// Platforms, devices, contexts and queues, and the reference counts of all objects.

#include <algorithm>

#include "workers/recorder/recorder.hpp"

namespace gpulab::host {
namespace {

/// For a question, to which an error is an answer like any other.
template <class MadeUp, class Real>
cl_int ask(MadeUp made_up, Real real) {
  cl_int code = CL_SUCCESS;
  recorder().serve("", [&] {
    MadeUpMachine& machine = recorder().machine;
    code = machine.is_in_use() ? made_up(machine) : real();
  });
  return code;
}

void require_real_machine() {
  if (recorder().machine.is_in_use()) {
    refuse(CL_DEVICE_NOT_AVAILABLE, "a context is made for a device of a made-up machine",
           "The devices of this exercise answer questions, and run nothing.");
  }
}

cl_int count(const char* function, void* handle, Type type, int change) {
  return recorder().serve(function, [&] { recorder().count_reference(handle, type, change); });
}

template <class T>
void lower_to(std::size_t limit, void* value, std::size_t bytes) {
  for (T& cell : std::span(static_cast<T*>(value), bytes / sizeof(T))) {
    cell = std::min<T>(cell, limit);
  }
}

/// Puts the recorder's limits in place of the device's, so that an answer that asks for one and
/// keeps to it is never refused.
void report_own_limits(cl_device_info what, void* value, std::size_t bytes) {
  switch (what) {
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      lower_to<std::size_t>(largest_portable_group, value, bytes);
      break;
    case CL_DEVICE_LOCAL_MEM_SIZE:
      lower_to<cl_ulong>(guaranteed_local_bytes, value, bytes);
      break;
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
      lower_to<cl_ulong>(largest_portable_buffer, value, bytes);
      break;
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN: {
      auto* bits = static_cast<cl_uint*>(value);
      *bits = std::max<cl_uint>(*bits, 8 * sub_buffer_alignment);
      break;
    }
    // The record cannot follow images, linked programs or native kernels.
    case CL_DEVICE_IMAGE_SUPPORT:
    case CL_DEVICE_LINKER_AVAILABLE:
      *static_cast<cl_bool*>(value) = CL_FALSE;
      break;
    case CL_DEVICE_EXECUTION_CAPABILITIES:
      *static_cast<cl_device_exec_capabilities*>(value) = CL_EXEC_KERNEL;
      break;
    default:
      break;
  }
}

using ContextCallback = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

}  // namespace

// The parameters are named as this project names things, not as the OpenCL headers do.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  return ask([&](MadeUpMachine& machine) { return machine.list_platforms(room, platforms, count); },
             [&] { return driver().clGetPlatformIDs(room, platforms, count); });
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t room, void* value,
                         size_t* needed) {
  return ask(
      [&](MadeUpMachine& machine) { return machine.describe(platform, what, room, value, needed); },
      [&] { return driver().clGetPlatformInfo(platform, what, room, value, needed); });
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                      cl_device_id* devices, cl_uint* count) {
  return ask(
      [&](MadeUpMachine& machine) {
        return machine.list_devices(platform, type, room, devices, count);
      },
      [&] { return driver().clGetDeviceIDs(platform, type, room, devices, count); });
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* value,
                       size_t* needed) {
  return ask(
      [&](MadeUpMachine& machine) { return machine.describe(device, what, room, value, needed); },
      [&] {
        std::size_t bytes = 0;
        const cl_int code = driver().clGetDeviceInfo(device, what, room, value, &bytes);
        if (code == CL_SUCCESS && value != nullptr) {
          report_own_limits(what, value, bytes);
        }
        if (needed != nullptr) {
          *needed = bytes;
        }
        return code;
      });
}

// Devices last as long as the worker.
cl_int clRetainDevice(cl_device_id device) {
  return device == nullptr ? CL_INVALID_DEVICE : CL_SUCCESS;
}
cl_int clReleaseDevice(cl_device_id device) { return clRetainDevice(device); }

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count,
                           const cl_device_id* devices, ContextCallback notify, void* user_data,
                           cl_int* error) {
  return serve_creation(__func__, error, [&] {
    require_real_machine();
    if (count > 1 && recorder().setup().stage == Stage::two_devices) {
      refuse(CL_INVALID_DEVICE, "one context is made for both devices",
             "A context cannot span two platforms, and a CPU and a GPU rarely share one. Give each "
             "device a context of its own.");
    }
    cl_int code = CL_SUCCESS;
    cl_context context =
        driver().clCreateContext(properties, count, devices, notify, user_data, &code);
    require_success(code);
    recorder().adopt(context, Type::context, context).number = recorder().number_of(devices[0]);
    return context;
  });
}

cl_context clCreateContextFromType(const cl_context_properties* /*properties*/,
                                   cl_device_type /*type*/, ContextCallback /*notify*/,
                                   void* /*user_data*/, cl_int* error) {
  return serve_creation(__func__, error, []() -> cl_context {
    require_real_machine();
    refuse(CL_DEVICE_NOT_FOUND, "a context is made for a type of device, or by default",
           "That chooses different devices on different machines. Make the context for the device "
           "that the function is given, and name the context or the queue in every call that takes "
           "one.");
  });
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* error) {
  return serve_creation(__func__, error, [&] {
    recorder().find(context, Type::context);
    // A device that keeps every queue in order is judged by the order that was asked for.
    cl_command_queue_properties supported = 0;
    require_success(driver().clGetDeviceInfo(device, CL_DEVICE_QUEUE_PROPERTIES, sizeof supported,
                                             &supported, nullptr));
    cl_int code = CL_SUCCESS;
    cl_command_queue queue = driver().clCreateCommandQueue(
        context, device, (properties & supported) | CL_QUEUE_PROFILING_ENABLE, &code);
    require_success(code);
    Object& object = recorder().adopt(queue, Type::queue, context);
    object.number = recorder().queue_count++;
    object.flags = properties;
    return queue;
  });
}

#define GPULAB_COUNTED(Name, Handle, type)                                          \
  cl_int clRetain##Name(Handle handle) { return count(__func__, handle, type, 1); } \
  cl_int clRelease##Name(Handle handle) { return count(__func__, handle, type, -1); }
GPULAB_COUNTED(Context, cl_context, Type::context)
GPULAB_COUNTED(CommandQueue, cl_command_queue, Type::queue)
GPULAB_COUNTED(MemObject, cl_mem, Type::buffer)
GPULAB_COUNTED(Program, cl_program, Type::program)
GPULAB_COUNTED(Kernel, cl_kernel, Type::kernel)
GPULAB_COUNTED(Event, cl_event, Type::event)
#undef GPULAB_COUNTED
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::host
