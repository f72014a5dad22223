#pragma once

#include <CL/cl.h>

#include <vector>

#include "exercise/host_task.hpp"

namespace gpulab::host {

/// Answers a clGet...Info call.
cl_int answer_query(const void* data, std::size_t bytes, std::size_t room, void* value,
                    std::size_t* bytes_needed);

/// Platforms and devices that answer questions and run nothing, so that an exercise in choosing a
/// device is the same on a laptop as on a server.
class MadeUpMachine {
 public:
  std::vector<cl_device_id> replace(const std::vector<MadeUpDevice>& devices);
  [[nodiscard]] bool is_in_use() const { return !platforms_.empty(); }

  cl_int list_platforms(cl_uint room, cl_platform_id* platforms, cl_uint* count);
  cl_int list_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                      cl_device_id* devices, cl_uint* count);
  cl_int describe(cl_platform_id platform, cl_platform_info what, std::size_t room, void* value,
                  std::size_t* bytes_needed);
  cl_int describe(cl_device_id device, cl_device_info what, std::size_t room, void* value,
                  std::size_t* bytes_needed);

 private:
  // A handle is the address of an entry.
  std::vector<std::uint64_t> platforms_;
  std::vector<MadeUpDevice> devices_;
};

}  // namespace gpulab::host
