#pragma once

#include <cstddef>

namespace gpulab::simulator {

/// Compiles and runs what the sanitizer in a user's program asks for, until that program ends.
[[noreturn]] void serve_sanitizer(std::size_t cache_bytes);

}  // namespace gpulab::simulator
