#pragma once

#include <bitset>
#include <map>
#include <optional>

#include "protocol/record/record.hpp"

namespace gpulab::host {

/// The order that OpenCL promises among commands, whatever their timing.
class Graph {
 public:
  enum class Reason : std::uint8_t { event, queue, barrier, host };
  /// Whether a wait in one thread of the host holds back what another enqueues later. The record
  /// does not tell, so each verdict assumes what is better for the student.
  enum class Threads : std::uint8_t { as_one, independent };

  struct Edge {
    std::size_t from = 0;
    Reason reason{};
  };

  explicit Graph(const std::vector<Command>& commands = {}, Threads threads = Threads::as_one);

  void add(const Command& command);

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] const std::vector<Edge>& edges_into(std::size_t command) const;
  [[nodiscard]] std::vector<Edge> edges_if_added(const Command& command) const;
  /// Whether `earlier` is certain to have ended when `later` starts.
  [[nodiscard]] bool orders(std::size_t earlier, std::size_t later) const;
  /// Whether the host has waited for it by now.
  [[nodiscard]] bool is_awaited(std::size_t command) const;

 private:
  struct Node {
    std::vector<Edge> edges;
    std::bitset<most_commands> ancestors;
  };
  struct Queue {
    /// Since the last command that waited for all.
    std::vector<std::size_t> open;
    std::optional<std::size_t> barrier;
  };

  [[nodiscard]] std::size_t thread_of(const Command& command) const;

  Threads threads_;
  std::vector<Node> nodes_;
  std::map<std::size_t, Queue> queues_;
  /// By thread.
  std::map<std::size_t, std::size_t> last_waits_;
};

}  // namespace gpulab::host
