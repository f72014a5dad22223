#include "answer.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "base/os/process.hpp"
#include "base/os/scratch.hpp"

namespace gpulab::peers {
namespace {

std::string arguments_for(const Problem& problem) {
  const auto buffer = [](int index) { return fmt::format("Queue::buffer({})", index); };
  if (problem.job == "fast_neighbours") {
    return fmt::format("{}, {}, {}, {}, {}", buffer(0), problem.counts[0], buffer(1),
                       problem.counts[1], buffer(2));
  }
  if (problem.job == "fast_scan" || problem.job == "fast_sort") {
    return fmt::format("{}, {}, {}", buffer(0), buffer(1), problem.counts[0]);
  }
  return fmt::format("{}, {}, {}", buffer(0), problem.counts[0], buffer(1));
}

}  // namespace

std::vector<launch::Request> requests_of(const Answer& answer, const Problem& problem,
                                         const cl::Device& device) {
  const os::ScratchFolder folder;
  const os::Path unit = folder.path() / "unit.cpp";
  const os::Path library = folder.path() / "unit.so";
  os::write_file(unit,
                 fmt::format("#include \"common/workers/launch/answer/queue.hpp\"\n#line 1\n{}\n"
                             "extern \"C\" void plan(const gpulab::launch::Question& asked,\n"
                             "                       gpulab::launch::Send send) {{\n"
                             "  Queue queue(asked, send);\n  {}(queue, {});\n}}\n",
                             answer.source, problem.job, arguments_for(problem)));
  const os::ProcessResult compiled = os::run_process(
      {.command = {"c++", "-std=c++20", "-I.", "-shared", "-fPIC", unit, "-o", library}});
  void* const loaded = dlopen(library.c_str(), RTLD_NOW);
  if (loaded == nullptr) {
    throw std::runtime_error(fmt::format("the launch code of {} does not build:\n{}{}",
                                         answer.title, compiled.errors, dlerror()));
  }

  static std::vector<launch::Request> requests;
  const launch::Question question{answer.is_gpu.value_or(is_gpu(device)) ? 1U : 0U,
                                  device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
                                  static_cast<unsigned>(problem.inputs.size() + 1),
                                  {}};
  reinterpret_cast<void (*)(const launch::Question&, launch::Send)>(dlsym(loaded, "plan"))(
      question, [](const launch::Request& request) { requests.push_back(request); });
  return std::exchange(requests, {});
}

}  // namespace gpulab::peers
