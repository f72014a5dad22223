#pragma once

// All that launch code can use. The kit compiles this file ahead of it.

#include "request.hpp"

using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using size_t = decltype(sizeof 0);

extern "C" int printf(const char* format, ...);

template <class Left, class Right>
constexpr auto min(Left left, Right right) {
  using Common = decltype(left + right);
  return Common(right) < Common(left) ? Common(right) : Common(left);
}

template <class Left, class Right>
constexpr auto max(Left left, Right right) {
  using Common = decltype(left + right);
  return Common(left) < Common(right) ? Common(right) : Common(left);
}

/// Names an array in the device's global memory. A copy names the same array.
class Buffer {
 public:
  Buffer() = default;

 private:
  friend class Queue;
  uint index_ = gpulab::launch::no_buffer;
};

/// Notes launches, which the kit runs later, each after the one before has finished.
class Queue {
  struct KernelName {
    KernelName(const char* name, int at = __builtin_LINE()) : text(name), line(at) {}
    const char* text;
    int line;
  };

 public:
  const bool is_gpu;
  const uint compute_units;

  /// A new buffer of `count` uints, of unknown content.
  Buffer scratch(long long count, int line = __builtin_LINE()) {
    Request request{};
    request.kind = Request::scratch;
    request.line = line;
    request.count = count;
    send_(request);
    return buffer(next_buffer_++);
  }

  /// Launches `groups` work-groups of `group_size` work-items, at most 256, in one dimension.
  /// A Buffer arrives as a global pointer to any type, and an integer as a uint.
  template <class... Arguments>
  void launch(KernelName kernel, long long groups, long long group_size, Arguments... arguments) {
    static_assert(sizeof...(Arguments) <= gpulab::launch::most_arguments,
                  "a launch takes at most 16 arguments");
    Request request{Request::launch,      kernel.line,           groups, group_size,
                    sizeof...(Arguments), {value(arguments)...}, {}};
    for (uint at = 0; at < gpulab::launch::longest_name && kernel.text[at] != 0; ++at) {
      request.name[at] = kernel.text[at];
    }
    send_(request);
  }

  // The rest is the kit's.

  Queue(const gpulab::launch::Question& question, gpulab::launch::Send send)
      : is_gpu(question.is_gpu != 0),
        compute_units(question.compute_units),
        next_buffer_(question.buffer_count),
        send_(send) {}
  Queue(const Queue&) = delete;

  static Buffer buffer(uint index) {
    Buffer made;
    made.index_ = index;
    return made;
  }

 private:
  using Request = gpulab::launch::Request;

  static gpulab::launch::Value value(Buffer buffer) { return {1, buffer.index_}; }

  template <class T>
  static gpulab::launch::Value value(T number) {
    constexpr bool is_integer = requires { number % 2; };
    static_assert(is_integer, "a kernel's argument must be a Buffer or an integer");
    if constexpr (is_integer) {
      return {0, static_cast<uint>(number)};
    }
    return {};
  }

  uint next_buffer_;
  gpulab::launch::Send send_;
};
