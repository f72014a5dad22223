#pragma once

#include <optional>
#include <set>

#include "protocol/outcome.hpp"

namespace gpulab {

/// What one worker saw.
struct Observation {
  enum class Ending : std::uint8_t {
    completed,
    crashed,
    /// C++ code ended the process.
    exited,
    out_of_time,
    out_of_memory,
    flooded,
    /// Through a fault of the kit or of the machine.
    broke_down,
  };

  /// For C++ code it is the loading, with the name of what is undefined as the log.
  std::optional<Build> build;
  /// By index into the case set.
  std::map<std::size_t, Outcome> outcomes;
  /// The same for what C++ code asked for.
  std::map<std::size_t, Bytes> records;
  Ending ending = Ending::completed;
  /// The signal, the limit or the breakdown, in words.
  std::string reason;
  /// It met its limit on time or on memory, whoever is to blame.
  bool met_limit = false;
  /// The case that was running when the worker ended early.
  std::optional<std::size_t> interrupted_case;
  /// The line of C++ code that was running then, or 0.
  int interrupted_line = 0;
  /// The start of what the answer printed.
  std::string printed;
  /// Cases that were too much work for the simulator, which their definition allows.
  std::set<std::size_t> given_up;
};

/// What the C++ compiler is told that the student's file is called.
constexpr const char* answer_file = "gpulab-answer.cpp";

}  // namespace gpulab
