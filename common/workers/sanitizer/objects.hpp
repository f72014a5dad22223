#pragma once

#include <memory>
#include <optional>
#include <set>

#include "workers/sanitizer/contents.hpp"
#include "workers/sanitizer/driver.hpp"

// What the sanitizer knows of the program's OpenCL objects.

namespace gpulab::sanitize {

/// The user events that a command waits for, directly or not, by their numbers.
using Gates = std::set<std::size_t>;

struct ContextState {
  static constexpr const char* noun = "context";
  static constexpr cl_int invalid = CL_INVALID_CONTEXT;
};

struct QueueState {
  static constexpr const char* noun = "command queue";
  static constexpr cl_int invalid = CL_INVALID_COMMAND_QUEUE;

  cl_device_id device = nullptr;
  bool in_order = true;
  Gates gates{};
};

struct MemoryState {
  static constexpr const char* noun = "buffer";
  static constexpr cl_int invalid = CL_INVALID_MEM_OBJECT;

  /// Null after the last release. Once track is lost, an unseen object may have the same handle.
  std::shared_ptr<Contents> contents{};
  /// Its place in the contents. An image's pixels count as lying without gaps.
  Extent extent{};
  cl_mem_flags flags = 0;
  ImageFormat image{};

  [[nodiscard]] std::size_t bytes() const { return extent.end - extent.begin; }
  [[nodiscard]] bool is_image() const { return image.kind != ImageFormat::Kind::none; }
};

struct SamplerState {
  static constexpr const char* noun = "sampler";
  static constexpr cl_int invalid = CL_INVALID_SAMPLER;

  Sampler sampler{};
};

/// A program as one build has left it. Its kernels share it.
struct Executable {
  std::vector<Unit> units{};
  host::Site site{};
  /// Why the simulator cannot run it, or nothing.
  std::string obstacle{};
  std::vector<KernelInfo> kernels{};
  /// By which the simulator and gpulab know it. 0 until it is compiled there.
  std::size_t number = 0;
};

struct ProgramState {
  static constexpr const char* noun = "program";
  static constexpr cl_int invalid = CL_INVALID_PROGRAM;

  /// Nothing for a program that was not made from source.
  std::optional<std::string> text{};
  host::Site site{};
  std::shared_ptr<Executable> executable{};
};

struct Object;

/// What clSetKernelArg was last given.
struct GivenValue {
  std::size_t bytes = 0;
  /// Empty for a null pointer.
  Bytes value{};
  /// The buffer, image or sampler, if it is one.
  std::shared_ptr<Object> object{};
};

struct KernelState {
  static constexpr const char* noun = "kernel";
  static constexpr cl_int invalid = CL_INVALID_KERNEL;

  std::string name{};
  std::shared_ptr<Executable> executable{};
  std::map<cl_uint, GivenValue> arguments{};
};

struct EventState {
  static constexpr const char* noun = "event";
  static constexpr cl_int invalid = CL_INVALID_EVENT;

  /// Nothing for a user event.
  std::optional<std::size_t> command{};
  Gates gates{};
  /// For the marker that stands for a simulated launch: its type, and how long it took.
  cl_command_type stands_for = 0;
  cl_ulong nanoseconds = 0;
  bool was_polled = false;
  bool was_timed = false;
};

struct Object {
  void* handle = nullptr;
  std::size_t number = 0;
  cl_context context = nullptr;
  /// Those that the program holds.
  int references = 1;
  /// The program can get its handle back after the last release, from a query or a callback.
  bool may_return = false;
  std::variant<ContextState, QueueState, MemoryState, SamplerState, ProgramState, KernelState,
               EventState>
      state;
};

}  // namespace gpulab::sanitize
