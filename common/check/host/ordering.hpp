#pragma once

#include "exercise/metric.hpp"
#include "protocol/record/graph.hpp"

// What follows from the graph of one record's commands.

namespace gpulab::host {

/// An edge that should be there.
struct Gap {
  enum class Kind : std::uint8_t {
    /// Both touch one buffer, and one of them writes.
    conflict,
    /// The host uses a read's or a map's memory, or returns, without having waited.
    unawaited,
    early_profile,
  };

  Kind kind{};
  std::size_t from = 0;
  /// The number of commands stands for the function's return.
  std::size_t to = 0;
  std::size_t buffer = 0;
};

/// A buffer of which both touch the same bytes, and one writes them.
std::optional<std::size_t> contested_buffer(const Command& one, const Command& other);

/// In the order of `to`. A gap that mending the ones before it would close is left out.
std::vector<Gap> gaps_in(const Record& record);

/// A cost, and the places that cause it, each with its part.
struct Charge {
  std::uint64_t amount = 0;
  std::vector<std::pair<Site, std::uint64_t>> parts;
  /// For a chain: its commands, with the host's waits between them.
  std::vector<std::size_t> chain;
};

/// `metric` is one of those for host code.
Charge charge_for(const Record& record, Metric metric);

/// "write", "finish", or the name of a launch's kernel.
std::string name_of(const Command& command);

}  // namespace gpulab::host
