#include "workers/sanitizer/journal.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <unistd.h>

#include "base/os/local_socket.hpp"
#include "base/os/system.hpp"

namespace gpulab::sanitize {
namespace {

const link_map* module_at(const void* address) {
  Dl_info unused{};
  void* module = nullptr;
  return dladdr1(address, &unused, &module, RTLD_DL_LINKMAP) == 0 ? nullptr
                                                                  : static_cast<link_map*>(module);
}

Stack stack_of(const std::vector<void*>& addresses) {
  static const link_map* const own = module_at(&own);
  Stack stack;
  for (const void* address : addresses) {
    if (const link_map* module = module_at(address); module != nullptr && module != own) {
      // A return address may already belong to the next line.
      stack.frames.push_back({*module->l_name == '\0'
                                  ? os::own_executable()
                                  : std::filesystem::absolute(module->l_name).string(),
                              reinterpret_cast<std::uintptr_t>(address) - module->l_addr - 1});
    }
  }
  return stack;
}

}  // namespace

Journal::Journal(const std::string& socket) : owner_(getpid()) {
  try {
    channel_.emplace(os::connect_to(socket));
  } catch (const std::runtime_error&) {
    // The program has outlived gpulab, and runs on its driver alone.
  }
}

bool Journal::is_open() const { return channel_ && getpid() == owner_; }

void Journal::tell(const Message& message) {
  try {
    if (channel_ && is_open()) {
      channel_->send(message);
    }
  } catch (const std::runtime_error&) {
    channel_.reset();
  }
}

host::Site Journal::here() {
  constexpr int deepest = 40;
  std::vector<void*> addresses(deepest);
  addresses.resize(static_cast<std::size_t>(backtrace(addresses.data(), deepest)));
  const auto [stack, is_new] = stacks_.try_emplace(addresses, stacks_.size());
  if (is_new) {
    tell(stack_of(addresses));
  }
  return {{stack->second}};
}

}  // namespace gpulab::sanitize
