#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "exercise/host_task.hpp"
#include "exercise/plan.hpp"

// What one call of a student's function asked of OpenCL.

namespace gpulab::host {

/// Where in the student's file a call was made, innermost function first.
struct Site {
  /// As the worker sees it: places in the compiled answer.
  std::vector<std::uintptr_t> offsets{};
  std::vector<int> lines{};

  [[nodiscard]] int line() const { return lines.empty() ? 0 : lines.front(); }
};

/// Bytes of a buffer. Those of a sub-buffer count as its parent's.
struct Access {
  std::size_t buffer = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
  bool writes = false;
};

constexpr bool conflict(const Access& one, const Access& other) {
  return one.buffer == other.buffer && (one.writes || other.writes) && one.begin < other.end &&
         other.begin < one.end;
}

/// A command in a queue, or something that the host does about commands.
struct Command {
  enum class Kind : std::uint8_t {
    write,
    read,
    copy,
    fill,
    map,
    unmap,
    launch,
    migrate,
    marker,
    barrier,
    // The rest are the host's own.
    finish,
    wait,
    profile,
  };

  Kind kind{};
  Site site{};
  std::size_t queue = 0;
  bool in_order = true;
  bool blocking = false;
  /// The commands whose events it waits for.
  std::vector<std::size_t> waits{};
  std::vector<Access> accesses{};
  /// The map that an unmap ends, or the command whose times are read.
  std::size_t subject = 0;
  /// Between host and device.
  std::size_t moved_bytes = 0;
  std::string kernel{};
  /// For a launch: the kernel's name for the buffer of each access.
  std::vector<std::string> parameters{};
  std::size_t items = 0;
  std::size_t device = 0;
  std::size_t thread = 0;
  /// By the device's clock, in nanoseconds. No point rests on how long anything took.
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  /// For a wait: the host only asked for the event's status until it was complete.
  bool polls = false;

  [[nodiscard]] bool is_queued() const { return kind < Kind::finish; }
  [[nodiscard]] bool holds_host() const {
    return blocking || kind == Kind::finish || kind == Kind::wait;
  }
};

/// A call of clFlush, or of clReleaseCommandQueue, which flushes too.
struct Flush {
  std::size_t queue = 0;
  /// How many commands the record had at the time.
  std::size_t commands_before = 0;
  std::size_t thread = 0;
  /// Whether the call was clFlush.
  bool is_explicit = false;
};

constexpr std::size_t most_commands = 4096;

struct BufferFacts {
  Site site{};
  std::size_t bytes = 0;
  /// Filled from the host when it was made, in this call.
  bool copied = false;
  /// Made with CL_MEM_USE_HOST_PTR.
  bool uses_host_memory = false;
};

/// A fault that shows in a single call.
struct Incident {
  enum class Kind : std::uint8_t {
    misuse,
    forbidden,
    build_failure,
    /// The host touches the memory of a transfer that it has not waited for.
    early_use,
    overrun,
    /// The driver or the machine is at fault, and not the answer.
    breakdown,
  };

  Kind kind{};
  std::string title{};
  std::string advice{};
  Site site{};
  /// For a failed build: what the driver said, and the OpenCL C that it was given.
  std::string log{};
  std::string text{};
};

/// An object that the answer still holds.
struct Holding {
  std::string type;
  Site site{};
  /// The call that made it.
  std::size_t call = 0;
};

/// A launch of a kernel that the answer has written itself.
struct OwnLaunch {
  std::size_t command = 0;
  /// An encoded `Job`, with which the simulator can make the same launch.
  std::string job{};
};

struct Record {
  /// In the order in which the host made them.
  std::vector<Command> commands{};
  std::vector<Flush> flushes{};
  std::vector<BufferFacts> buffers{};
  /// Of programs from source.
  std::vector<Site> builds{};
  std::vector<Incident> incidents{};
  /// From this call and all before it.
  std::vector<Holding> holdings{};
  /// The 4-byte cells of the outputs, and how many hold a value that came from a device without
  /// having been sent there.
  std::size_t output_cells = 0;
  std::size_t produced_cells = 0;
  /// What the function put in its `cl_ulong&` parameter.
  std::uint64_t reported_nanoseconds = 0;
  /// What left the function by a throw, if anything did.
  std::string exception{};
  Site thrown_at{};
  std::vector<OwnLaunch> own_launches{};
};

/// All that the worker needs beside the cases.
struct Setup {
  Stage stage{};
  std::string kernel_source;
  bool builds_program = false;
  std::vector<KernelNeeds> kernels;
  bool keeps_own_launches = false;
};

std::string encode_setup(const Setup& setup);
Setup decode_setup(const std::string& text);
Bytes encode_record(const Record& record);
/// Throws for a record that is damaged or contradicts itself: the answer shares the worker's
/// memory.
Record decode_record(const Bytes& bytes);

void for_each_site(Record& record, const std::function<void(Site&)>& visit);

}  // namespace gpulab::host
