#include "workers/host/answer_library.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <optional>

#include "base/os/files.hpp"
#include "base/os/process.hpp"
#include "base/os/system.hpp"
#include "workers/loader/stack.hpp"
#include "workers/loader/watched_library.hpp"

namespace gpulab::host {
namespace {

WatchedLibrary answer;
thread_local std::optional<StackTrace> thrown_from;

}  // namespace

/// Stands before the C++ library's function that every throw calls, to note the place.
[[noreturn]] void throw_and_note(void* object, void* type,
                                 void (*destroy)(void*)) asm("__cxa_throw");
void throw_and_note(void* object, void* type, void (*destroy)(void*)) {
  thrown_from.emplace(answer.begin, answer.end);
  reinterpret_cast<decltype(&throw_and_note)>(dlsym(RTLD_NEXT, "__cxa_throw"))(object, type,
                                                                               destroy);
  std::abort();
}

Site last_throw() { return thrown_from ? Site{thrown_from->offsets()} : Site{}; }

Control* attach_recorder() {
  const bool preloaded = dlsym(RTLD_DEFAULT, control_symbol) != nullptr;
  const std::string path = os::Path(os::own_executable()).replace_filename(recorder_file);
  const bool layered = !preloaded && os::environment_variable("GPULAB_NO_LAYER").empty();
  os::set_environment_variable("OPENCL_LAYERS", layered ? path.c_str() : nullptr);
  // Or the linker that PoCL starts would load the recorder too.
  os::set_environment_variable("LD_PRELOAD", nullptr);

  // Khronos's loader, which CUDA ships, cuts this list short where it lies in the environment.
  constexpr const char* driver_list = "OCL_ICD_FILENAMES";
  const std::string drivers = os::environment_variable(driver_list);
  cl_uint platforms = 0;
  clGetPlatformIDs(0, nullptr, &platforms);
  if (void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_NOLOAD)) {
    Control* control = reinterpret_cast<Control* (*)()>(dlsym(library, control_symbol))();
    const std::size_t seen = control->calls_seen();
    clGetPlatformIDs(0, nullptr, &platforms);
    if (control->calls_seen() > seen) {
      return control;
    }
  }
  constexpr const char* second_try = "GPULAB_PRELOADED";
  if (!os::environment_variable(second_try).empty()) {
    return nullptr;
  }
  os::set_environment_variable(second_try, "1");
  os::set_environment_variable(driver_list, drivers.empty() ? nullptr : drivers.c_str());
  // By name alone, since this list cannot hold a path with a space. It lies on the worker's rpath.
  os::set_environment_variable("LD_PRELOAD", recorder_file);
  os::become({os::own_executable()});
}

Entry load_answer(const CompiledCode& code, Control& recorder, std::string& complaint) {
  answer = load_watched(code, complaint);
  if (answer.handle == nullptr) {
    return nullptr;
  }
  recorder.set_answer(answer.begin, answer.end);
  return reinterpret_cast<Entry>(dlsym(answer.handle, entry_symbol));
}

}  // namespace gpulab::host
