#pragma once

#include <string>
#include <variant>
#include <vector>

#include "exercise/cases.hpp"
#include "protocol/build.hpp"
#include "protocol/outcome.hpp"

namespace gpulab {

constexpr std::size_t largest_simulated_group = 4096;

struct Run {
  Plan plan{};
  /// Once a run does not end, the simulator skips the rest of its batch.
  std::size_t batch = 0;
  bool measured = false;
  bool traced = false;
  /// The simulator gets through it, so a device that takes seconds is at fault itself.
  bool known_to_be_quick = false;
  /// Once the runs so far fail in this, the simulator cuts the long ones short.
  Duty duty = Duty::nothing;
  /// For launch code: the device that it plans for.
  Target target{};
  /// In the program it may stand in for `plan`, which spares copying the buffers.
  const Plan* lent = nullptr;
  /// For a journal. The run must be `traced` for that to mark races, and then has no traces.
  Following following{};
  /// Unless it is 0, the simulator counts each launch's `Activity` on a GPU with such a cache.
  std::size_t cache_bytes = 0;

  [[nodiscard]] const Plan& sent_plan() const { return lent != nullptr ? *lent : plan; }
};

/// An answer in C++, as its worker gets it.
struct CompiledCode {
  std::string library{};
  /// Where the worker leaves the place of a crash, when it can no longer reply.
  std::string last_words{};
  double cpu_seconds = 0;
};

/// What a worker is asked to do.
struct Job {
  std::string source;
  /// Nothing is launched unless the program has these kernels with these parameters.
  std::vector<KernelInfo> kernels;
  std::vector<Run> runs;
  /// An index into the device list.
  std::size_t device = 0;
  bool optimised = true;
  CompiledCode code{};
  /// For the simulator: what host code has given clBuildProgram.
  std::string options{};
};

struct DeviceInfo {
  enum class Type : std::uint8_t { cpu, gpu, other };

  std::size_t index = 0;
  Type type = Type::other;
  std::string name;
  std::string platform;
  std::string language;
  std::size_t compute_units = 0;
  std::size_t largest_group = 0;
  std::size_t local_bytes = 0;
  std::size_t global_bytes = 0;
};

/// The worker is up, and is about to touch the student's source for the first time.
struct Started {};
/// The worker has done all that it should. Its exit code proves nothing.
struct Completed {};
/// The worker, its library or the machine failed, and the student is not to blame.
struct Failed {
  std::string reason;
};

/// More of what C++ code has asked for in a run. Only its kind of exercise reads the bytes.
struct Recorded {
  std::size_t run = 0;
  Bytes bytes;
};

/// A worker's replies: `Started`, a `Build`, an `Outcome` for each run, then `Completed`.
using Reply = std::variant<Started, Build, Outcome, Completed, Failed, DeviceInfo, Recorded>;

}  // namespace gpulab
