#include "host/worker/answer_library.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <optional>

#include "host/recorder/stack.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "os/system.hpp"

namespace gpulab::host {
namespace {

std::uintptr_t answer_begin = 0;
std::uintptr_t answer_end = 0;
int last_words = -1;
thread_local std::optional<StackTrace> thrown_from;

void leave_last_words() {
  const StackTrace trace(answer_begin, answer_end);
  [[maybe_unused]] const ssize_t written =
      pwrite(last_words, trace.data(), trace.size() * sizeof *trace.data(), 0);
}

void watch_for_the_end(const Setup& setup) {
  last_words = open(setup.last_words.c_str(), O_WRONLY | O_CLOEXEC);
  // The first trace loads the unwinder, which a signal handler could not.
  leave_last_words();
  std::atexit(leave_last_words);

  static std::array<char, std::size_t{256} << 10U> spare_stack;
  const stack_t stack{spare_stack.data(), 0, spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND | SA_RESTART);
  action.sa_handler = [](int signal) {
    leave_last_words();
    if (signal != SIGPROF) {
      raise(signal);
    }
  };
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGPROF}) {
    sigaction(signal, &action, nullptr);
  }
  // PoCL's own handler would step over a division by zero.
  sigaction(SIGFPE, &action, nullptr);
  const itimerval shortly_before_the_limit{{}, {std::max(1L, long(setup.cpu_seconds * 0.8)), 0}};
  setitimer(ITIMER_PROF, &shortly_before_the_limit, nullptr);
}

void find_answer_addresses(void* library) {
  link_map* map = nullptr;
  dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&map));
  answer_begin = map->l_addr;
  // The dynamic section lies behind the code.
  answer_end = reinterpret_cast<std::uintptr_t>(map->l_ld);
}

std::string in_plain_names(const std::string& complaint) {
  const std::string clue = "undefined symbol: ";
  const std::size_t at = complaint.find(clue);
  if (at == std::string::npos) {
    throw std::runtime_error("the compiled answer cannot be loaded: " + complaint);
  }
  std::string symbol = complaint.substr(at + clue.size());
  if (char* plain = abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)) {
    symbol = plain;
    std::free(plain);
  }
  return symbol.substr(0, symbol.find_first_of("(["));
}

}  // namespace

/// Stands before the C++ library's function that every throw calls, to note the place.
[[noreturn]] void throw_and_note(void* object, void* type,
                                 void (*destroy)(void*)) asm("__cxa_throw");
void throw_and_note(void* object, void* type, void (*destroy)(void*)) {
  thrown_from.emplace(answer_begin, answer_end);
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
  // By name alone, since this list cannot hold a path with a space. It lies on the worker's rpath.
  os::set_environment_variable("LD_PRELOAD", recorder_file);
  os::become({os::own_executable()});
}

Entry load_answer(const Setup& setup, Control& recorder, std::string& complaint) {
  watch_for_the_end(setup);
  void* library = dlopen(setup.library.c_str(), RTLD_NOW);
  if (library == nullptr) {
    complaint = in_plain_names(dlerror());
    return nullptr;
  }
  find_answer_addresses(library);
  recorder.set_answer(answer_begin, answer_end);
  return reinterpret_cast<Entry>(dlsym(library, entry_symbol));
}

}  // namespace gpulab::host
