#pragma once

// What launch code is asked, and what it asks for. This includes nothing, so that launch code
// compiles in a blink.

// NOLINTBEGIN(modernize-avoid-c-arrays)
namespace gpulab::launch {

constexpr unsigned most_arguments = 16;
constexpr unsigned longest_name = 127;
/// In one call, launches and scratch buffers each.
constexpr unsigned most_requests = 1000;
constexpr unsigned no_buffer = ~0U;

struct Value {
  unsigned is_buffer;
  /// A buffer's index, or the integer.
  unsigned number;
};

/// One call of the launch code.
struct Question {
  unsigned is_gpu;
  unsigned compute_units;
  /// Scratch buffers are numbered from here on.
  unsigned buffer_count;
  Value arguments[most_arguments];
};

struct Request {
  enum Kind : unsigned { scratch, launch, threw };

  Kind kind;
  int line;
  /// Of a launch's groups, or of the uints in scratch.
  long long count;
  long long group_size;
  unsigned argument_count;
  Value arguments[most_arguments];
  /// Of the kernel.
  char name[longest_name + 1];
};

using Send = void (*)(const Request&);
constexpr const char* entry_symbol = "gpulab_plan";

}  // namespace gpulab::launch
// NOLINTEND(modernize-avoid-c-arrays)
