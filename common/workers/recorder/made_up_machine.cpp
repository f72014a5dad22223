#include "workers/recorder/made_up_machine.hpp"

#include <algorithm>
#include <cstring>
#include <string>

namespace gpulab::host {
namespace {

cl_device_type type_of(const MadeUpDevice& device) {
  return device.type == MadeUpDevice::Type::cpu   ? CL_DEVICE_TYPE_CPU
         : device.type == MadeUpDevice::Type::gpu ? CL_DEVICE_TYPE_GPU
                                                  : CL_DEVICE_TYPE_ACCELERATOR;
}

/// The number of entries if the handle is none of theirs.
template <class Entry>
std::size_t index_of(const std::vector<Entry>& entries, const void* handle) {
  std::size_t index = 0;
  while (index < entries.size() && &entries[index] != handle) {
    ++index;
  }
  return index;
}

template <class Handle>
cl_int answer_list(const std::vector<Handle>& handles, cl_uint room, Handle* list, cl_uint* count) {
  if (list != nullptr) {
    std::copy_n(handles.begin(), std::min<std::size_t>(room, handles.size()), list);
  }
  if (count != nullptr) {
    *count = static_cast<cl_uint>(handles.size());
  }
  return handles.empty() ? CL_DEVICE_NOT_FOUND : CL_SUCCESS;
}

}  // namespace

cl_int answer_query(const void* data, std::size_t bytes, std::size_t room, void* value,
                    std::size_t* bytes_needed) {
  if (value != nullptr && room < bytes) {
    return CL_INVALID_VALUE;
  }
  if (value != nullptr) {
    std::memcpy(value, data, bytes);
  }
  if (bytes_needed != nullptr) {
    *bytes_needed = bytes;
  }
  return CL_SUCCESS;
}

std::vector<cl_device_id> MadeUpMachine::replace(const std::vector<MadeUpDevice>& devices) {
  devices_ = devices;
  platforms_.assign(1, 0);
  std::vector<cl_device_id> handles;
  for (MadeUpDevice& device : devices_) {
    platforms_.resize(std::max<std::size_t>(platforms_.size(), device.platform + 1));
    handles.push_back(reinterpret_cast<cl_device_id>(&device));
  }
  return handles;
}

cl_int MadeUpMachine::list_platforms(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  std::vector<cl_platform_id> handles;
  handles.reserve(platforms_.size());
  for (std::uint64_t& platform : platforms_) {
    handles.push_back(reinterpret_cast<cl_platform_id>(&platform));
  }
  return answer_list(handles, room, platforms, count);
}

cl_int MadeUpMachine::list_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                                   cl_device_id* devices, cl_uint* count) {
  const std::size_t number = platform == nullptr ? 0 : index_of(platforms_, platform);
  if (number == platforms_.size()) {
    return CL_INVALID_PLATFORM;
  }
  std::vector<cl_device_id> handles;
  for (MadeUpDevice& device : devices_) {
    const bool is_default = (type & CL_DEVICE_TYPE_DEFAULT) != 0 && handles.empty();
    if (device.platform == number && ((type_of(device) & type) != 0 || is_default)) {
      handles.push_back(reinterpret_cast<cl_device_id>(&device));
    }
  }
  return answer_list(handles, room, devices, count);
}

cl_int MadeUpMachine::describe(cl_platform_id platform, cl_platform_info what, std::size_t room,
                               void* value, std::size_t* bytes_needed) {
  const std::size_t number = index_of(platforms_, platform);
  if (number == platforms_.size()) {
    return CL_INVALID_PLATFORM;
  }
  const std::string text = what == CL_PLATFORM_VERSION   ? "OpenCL 1.2 made up"
                           : what == CL_PLATFORM_PROFILE ? "FULL_PROFILE"
                           : what == CL_PLATFORM_EXTENSIONS
                               ? ""
                               : "made-up platform " + std::to_string(number);
  return answer_query(text.c_str(), text.size() + 1, room, value, bytes_needed);
}

cl_int MadeUpMachine::describe(cl_device_id device, cl_device_info what, std::size_t room,
                               void* value, std::size_t* bytes_needed) {
  const std::size_t number = index_of(devices_, device);
  if (number == devices_.size()) {
    return CL_INVALID_DEVICE;
  }
  const MadeUpDevice& facts = devices_[number];
  const auto answer = [&](auto fact) {
    return answer_query(&fact, sizeof fact, room, value, bytes_needed);
  };
  const auto say = [&](const std::string& text) {
    return answer_query(text.c_str(), text.size() + 1, room, value, bytes_needed);
  };
  switch (what) {
    case CL_DEVICE_TYPE:
      return answer(type_of(facts));
    case CL_DEVICE_PLATFORM:
      return answer(reinterpret_cast<std::uintptr_t>(&platforms_[facts.platform]));
    case CL_DEVICE_MAX_COMPUTE_UNITS:
      return answer(facts.compute_units);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY:
      return answer(facts.megahertz);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
      return answer(cl_ulong{facts.mebibytes} << 20U);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
      return answer(cl_ulong{facts.mebibytes} << 18U);
    case CL_DEVICE_LOCAL_MEM_SIZE:
      return answer(cl_ulong{32} << 10U);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
      return answer(std::size_t{256});
    case CL_DEVICE_AVAILABLE:
      return answer(facts.available);
    case CL_DEVICE_COMPILER_AVAILABLE:
      return answer(cl_bool{CL_TRUE});
    case CL_DEVICE_NAME:
      return say("made-up device " + std::to_string(number + 1));
    case CL_DEVICE_VERSION:
      return say("OpenCL 1.2 made up");
    case CL_DEVICE_OPENCL_C_VERSION:
      return say("OpenCL C 1.2 made up");
    default:
      // Zeros read as 0, as false and as an empty text alike.
      const std::vector<char> zeros(value == nullptr ? sizeof(cl_ulong) : room);
      return answer_query(zeros.data(), zeros.size(), room, value, bytes_needed);
  }
}

}  // namespace gpulab::host
