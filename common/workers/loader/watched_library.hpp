#pragma once

#include <cstdint>
#include <string>

#include "protocol/messages.hpp"

namespace gpulab::host {

struct WatchedLibrary {
  void* handle = nullptr;
  /// The addresses of its code.
  std::uintptr_t begin = 0;
  std::uintptr_t end = 0;
};

/// Loads compiled C++, and arranges that a crash, an exit or the end of its processor time leaves
/// the place in a file. No handle, and the linker's `complaint`, if it lacks a symbol.
WatchedLibrary load_watched(const CompiledCode& code, std::string& complaint);

}  // namespace gpulab::host
