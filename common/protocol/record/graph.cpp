#include "protocol/record/graph.hpp"

#include <algorithm>

namespace gpulab::host {
namespace {

bool follows_whole_queue(const Command& command) {
  using Kind = Command::Kind;
  const bool gathers = command.kind == Kind::marker || command.kind == Kind::barrier;
  return command.in_order || command.kind == Kind::finish || (gathers && command.waits.empty());
}

}  // namespace

Graph::Graph(const std::vector<Command>& commands, Threads threads) : threads_(threads) {
  for (const Command& command : commands) {
    add(command);
  }
}

std::size_t Graph::thread_of(const Command& command) const {
  return threads_ == Threads::as_one ? 0 : command.thread;
}

std::vector<Graph::Edge> Graph::edges_if_added(const Command& command) const {
  std::vector<Edge> edges;
  for (const std::size_t awaited : command.waits) {
    edges.push_back({awaited, Reason::event});
  }
  const auto queue = queues_.find(command.queue);
  if (queue != queues_.end() && (command.is_queued() || command.kind == Command::Kind::finish)) {
    if (follows_whole_queue(command)) {
      for (const std::size_t earlier : queue->second.open) {
        edges.push_back({earlier, command.in_order ? Reason::queue : Reason::barrier});
      }
    }
    if (const std::optional<std::size_t> barrier = queue->second.barrier) {
      edges.push_back({*barrier, Reason::barrier});
    }
  }
  if (const auto wait = last_waits_.find(thread_of(command)); wait != last_waits_.end()) {
    edges.push_back({wait->second, Reason::host});
  }
  return edges;
}

void Graph::add(const Command& command) {
  using Kind = Command::Kind;
  const std::size_t index = nodes_.size();
  Node node{edges_if_added(command), {}};
  for (const Edge& edge : node.edges) {
    node.ancestors |= nodes_.at(edge.from).ancestors;
    node.ancestors.set(edge.from);
  }
  nodes_.push_back(std::move(node));

  if (command.is_queued()) {
    Queue& queue = queues_[command.queue];
    if (follows_whole_queue(command)) {
      queue.open.clear();
    }
    queue.open.push_back(index);
    queue.barrier = command.kind == Kind::barrier ? index : queue.barrier;
  }
  if (command.holds_host()) {
    last_waits_[thread_of(command)] = index;
  }
}

const std::vector<Graph::Edge>& Graph::edges_into(std::size_t command) const {
  return nodes_.at(command).edges;
}

bool Graph::orders(std::size_t earlier, std::size_t later) const {
  return nodes_.at(later).ancestors.test(earlier);
}

bool Graph::is_awaited(std::size_t command) const {
  return std::any_of(last_waits_.begin(), last_waits_.end(), [&](const auto& wait) {
    return wait.second == command || orders(command, wait.second);
  });
}

}  // namespace gpulab::host
