#include "workers/loader/watched_library.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include "workers/loader/stack.hpp"

namespace gpulab::host {
namespace {

std::uintptr_t answer_begin = 0;
std::uintptr_t answer_end = 0;
int last_words = -1;

void leave_last_words() {
  const StackTrace trace(answer_begin, answer_end);
  [[maybe_unused]] const ssize_t written =
      pwrite(last_words, trace.data(), trace.size() * sizeof *trace.data(), 0);
}

void watch_for_the_end(const std::string& path, double cpu_seconds) {
  last_words = open(path.c_str(), O_WRONLY | O_CLOEXEC);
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
  const itimerval shortly_before_the_limit{{}, {std::max(1L, long(cpu_seconds * 0.8)), 0}};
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

WatchedLibrary load_watched(const CompiledCode& code, std::string& complaint) {
  watch_for_the_end(code.last_words, code.cpu_seconds);
  void* handle = dlopen(code.library.c_str(), RTLD_NOW);
  if (handle == nullptr) {
    complaint = in_plain_names(dlerror());
    return {};
  }
  find_answer_addresses(handle);
  return {handle, answer_begin, answer_end};
}

}  // namespace gpulab::host
