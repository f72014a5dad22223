#include "libraries.hpp"

#include <dlfcn.h>

#include <stdexcept>

#include "base/os/files.hpp"
#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "clock.hpp"
#include "peer.hpp"

namespace gpulab::peers {
namespace {

std::optional<double> time_library(const char* file, const cl::Device& device,
                                   const Problem& problem) {
  const os::Path path = os::Path(os::own_executable()).parent_path() / file;
  if (!std::filesystem::exists(path) || problem.inputs.size() != 1) {
    return std::nullopt;
  }
  void* const library = dlopen(path.c_str(), RTLD_NOW);
  void* const entry = library == nullptr ? nullptr : dlsym(library, "gpulab_run_peer");
  if (entry == nullptr) {
    throw std::runtime_error(dlerror());
  }
  Words output(problem.expected.size());
  PeerTask task{
      .job = problem.job.c_str(),
      .device = device(),
      .input = problem.inputs[0].data(),
      .input_bytes = 4 * problem.inputs[0].size(),
      .output = output.data(),
      .output_bytes = 4 * output.size(),
      .time =
          [](void (*prepare)(void*), void (*run)(void*), void* state) {
            return median_milliseconds([&] { run(state); }, [&] { prepare(state); });
          },
      .milliseconds = 0,
  };
  if (const char* error = reinterpret_cast<decltype(&gpulab_run_peer)>(entry)(&task)) {
    throw std::runtime_error(std::string(file) + ": " + error);
  }
  if (task.milliseconds == 0) {
    return std::nullopt;
  }
  verify(problem, output, file);
  return task.milliseconds;
}

}  // namespace

std::optional<double> time_cub(const cl::Device& device, const Problem& problem) {
  if (!contains(device.getInfo<CL_DEVICE_VENDOR>(), "NVIDIA")) {
    return std::nullopt;
  }
  return time_library("gpulab-cub-peer.so", device, problem);
}

std::optional<double> time_boost(const cl::Device& device, const Problem& problem) {
  return time_library("gpulab-boost-peer.so", device, problem);
}

}  // namespace gpulab::peers
