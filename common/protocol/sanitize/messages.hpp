#pragma once

#include <variant>

#include "protocol/outcome.hpp"
#include "protocol/record/record.hpp"
#include "protocol/sanitize/unit.hpp"

// What the three parties of `gpulab sanitize` say. The sanitizer, a library in the user's program,
// has launches run by a simulator of its own, and tells gpulab all that happens.

namespace gpulab::sanitize {

constexpr const char* sanitizer_file = "libgpulab-sanitizer.so";
/// The environment variable that gives the sanitizer its `Settings`.
constexpr const char* settings_variable = "GPULAB_SANITIZE";

struct Settings {
  /// Where gpulab listens. Whoever connects to the second socket gets a new simulator.
  std::string journal_socket{};
  std::string simulator_socket{};
  /// Empty for all.
  std::vector<std::string> kernels{};
  /// Of those kernels, in each process. 0 for all.
  std::uint64_t most_launches = 0;
  bool traces = false;
};

std::string encode_settings(const Settings& settings);
Settings decode_settings(const std::string& text);

/// A part of a message that travels in the workers' own encoding.
template <class T>
struct Wired : T {};

// Between the sanitizer and its simulator.

struct Compile {
  std::size_t program = 0;
  std::vector<Unit> units{};
  /// Programs that the simulator need not keep.
  std::vector<std::size_t> released{};
};

/// The answer to `Compile`, which goes on to gpulab.
struct Listing {
  std::size_t program = 0;
  /// Why the simulator cannot run the program, or nothing.
  std::string obstacle{};
  std::vector<ListedFile> files{};
  Wired<Build> build{};
  /// Where the host made it.
  host::Site site{};
};

/// Two frames follow for each buffer: its bytes, and a 1 for each byte that was never written. The
/// second is empty if all were.
struct Simulate {
  std::size_t program = 0;
  /// One launch. Its buffers have no bytes here.
  Wired<Plan> plan{};
  bool traced = false;
};

/// How far a launch has come. It goes on to gpulab.
struct Advance {
  std::string kernel{};
  std::size_t groups_done = 0;
  std::size_t groups = 0;
};

struct Extent {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// What a launch did to one buffer.
struct Footprint {
  /// The first few stretches that it read and wrote. No byte in them is a guess.
  std::vector<Extent> reads{};
  std::vector<Extent> writes{};
  /// From the first byte that it wrote to the last.
  Extent changed{};
};

/// The answer to `Simulate`. Two frames follow for the changed extent of each buffer, as above.
struct Simulated {
  std::string obstacle{};
  std::vector<Footprint> footprints{};
  /// Arguments that do not fit their parameters, in words.
  std::vector<std::string> misfits{};
  std::string printed{};
  Wired<Outcome> outcome{};
};

// From the sanitizer to gpulab. A site's only offset is the number of a `Stack`.

struct Frame {
  /// The program or library, and a place in it.
  std::string module{};
  std::uintptr_t offset = 0;
};

/// Stacks are numbered in the order in which they are sent.
struct Stack {
  std::vector<Frame> frames{};
};

struct Made {
  std::size_t object = 0;
  std::string noun{};
  host::Site site{};
  std::size_t bytes = 0;
};

struct Released {
  std::size_t object = 0;
};

/// A call that fails, or that OpenCL does not allow.
struct Misuse {
  std::string title{};
  std::string advice{};
  host::Site site{};
  /// False where a right program may meet it too.
  bool is_error = true;
  /// The call is right, but the host does not wait for it.
  bool lacks_wait = false;
};

struct CheckedLaunch {
  std::size_t program = 0;
  host::Site site{};
  Wired<Plan> plan{};
  Wired<Outcome> outcome{};
};

struct UncheckedLaunch {
  std::string kernel{};
  /// Completes "because". Empty if the options leave the launch out.
  std::string reason{};
  host::Site site{};
};

/// The program uses a part of OpenCL that can order commands unseen.
struct OrderUnknown {
  std::string reason{};
};

/// The process ends in the usual way, so what it holds now it will never release.
struct Ended {};

/// Commands are numbered in the order in which they are sent, and their buffers as objects.
using Message =
    std::variant<Compile, Listing, Simulate, Advance, Simulated, Stack, Made, Released, Misuse,
                 CheckedLaunch, UncheckedLaunch, OrderUnknown, Ended, host::Command, host::Flush>;

}  // namespace gpulab::sanitize
