#pragma once

namespace gpulab::simulator {

/// Compiles and runs what the sanitizer in a user's program asks for, until that program ends.
[[noreturn]] void serve_sanitizer();

}  // namespace gpulab::simulator
