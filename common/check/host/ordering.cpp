#include "check/host/ordering.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

namespace gpulab::host {
namespace {

using Kind = Command::Kind;

/// Adds the gaps before one command, and to that command the waits that close them.
void close_gaps(const std::vector<Command>& commands, const Graph& mended, Command& command,
                std::vector<Gap>& gaps) {
  const std::size_t index = mended.size();
  const auto is_covered = [&](std::size_t earlier, const std::vector<Graph::Edge>& edges) {
    return std::any_of(edges.begin(), edges.end(), [&](const Graph::Edge& edge) {
      return edge.from == earlier || mended.orders(earlier, edge.from);
    });
  };
  std::vector<Graph::Edge> edges = mended.edges_if_added(command);
  for (std::size_t earlier = index; earlier-- > 0;) {
    const std::optional<std::size_t> buffer = contested_buffer(commands[earlier], command);
    if (buffer && !is_covered(earlier, edges)) {
      gaps.push_back({Gap::Kind::conflict, earlier, index, *buffer});
      command.waits.push_back(earlier);
      edges.push_back({earlier, Graph::Reason::event});
    }
  }
  const bool needs_subject = command.kind == Kind::profile || command.kind == Kind::unmap;
  if (needs_subject && command.subject < index && !mended.is_awaited(command.subject)) {
    gaps.push_back({command.kind == Kind::profile ? Gap::Kind::early_profile : Gap::Kind::unawaited,
                    command.subject, index});
    command.waits.push_back(command.subject);
    command.blocking = true;
  }
}

/// Buffers that only serve as the host's staging memory cost nothing.
std::set<std::size_t> buffers_at_work(const Record& record) {
  std::set<std::size_t> buffers;
  for (const Command& command : record.commands) {
    for (const Access& access : command.accesses) {
      if (command.kind != Kind::map && command.kind != Kind::unmap) {
        buffers.insert(access.buffer);
      }
    }
  }
  return buffers;
}

void add(Charge& charge, const Site& site, std::uint64_t amount) {
  if (amount > 0) {
    charge.amount += amount;
    charge.parts.emplace_back(site, amount);
  }
}

Charge longest_chain(const Record& record, bool launches_only) {
  const std::vector<Command>& commands = record.commands;
  const auto weight = [&](const Command& command) -> std::uint64_t {
    const bool works = command.moved_bytes > 0 || command.kind == Kind::copy;
    return command.kind == Kind::launch || (works && !launches_only) ? 1 : 0;
  };
  const Graph graph(commands, Graph::Threads::independent);
  std::vector<std::uint64_t> lengths(commands.size());
  std::vector<std::optional<std::size_t>> before(commands.size());
  std::optional<std::size_t> last;
  for (std::size_t index = 0; index < commands.size(); ++index) {
    for (const Graph::Edge& edge : graph.edges_into(index)) {
      if (lengths[edge.from] > lengths[index]) {
        lengths[index] = lengths[edge.from];
        before[index] = edge.from;
      }
    }
    lengths[index] += weight(commands[index]);
    last = last && lengths[*last] >= lengths[index] ? last : index;
  }
  Charge charge;
  for (; last; last = before[*last]) {
    charge.chain.insert(charge.chain.begin(), *last);
  }
  for (const std::size_t index : charge.chain) {
    add(charge, commands[index].site, weight(commands[index]));
  }
  return charge;
}

Charge busiest_device(const Record& record) {
  std::map<std::size_t, Charge> by_device;
  Charge most;
  for (const Command& command : record.commands) {
    Charge& charge = by_device[command.device];
    add(charge, command.site, command.items);
    if (charge.amount > most.amount) {
      most = charge;
    }
  }
  return most;
}

Charge bytes_charge(const Record& record, bool moved) {
  Charge charge;
  const std::set<std::size_t> at_work = buffers_at_work(record);
  for (const std::size_t buffer : at_work) {
    const BufferFacts& facts = record.buffers.at(buffer);
    add(charge, facts.site, !moved || facts.copied ? facts.bytes : 0);
  }
  for (const Command& command : record.commands) {
    if (moved && !command.accesses.empty() && at_work.contains(command.accesses.front().buffer)) {
      add(charge, command.site, command.moved_bytes);
    }
  }
  return charge;
}

}  // namespace

std::optional<std::size_t> contested_buffer(const Command& one, const Command& other) {
  for (const Access& left : one.accesses) {
    for (const Access& right : other.accesses) {
      if (conflict(left, right)) {
        return left.buffer;
      }
    }
  }
  return std::nullopt;
}

std::vector<Gap> gaps_in(const Record& record) {
  const std::vector<Command>& commands = record.commands;
  std::vector<Gap> gaps;
  Graph mended;
  for (Command command : commands) {
    close_gaps(commands, mended, command, gaps);
    mended.add(command);
  }
  for (std::size_t index = 0; index < commands.size(); ++index) {
    const Kind kind = commands[index].kind;
    if ((kind == Kind::read || kind == Kind::map) && !mended.is_awaited(index)) {
      gaps.push_back({Gap::Kind::unawaited, index, commands.size()});
    }
  }
  return gaps;
}

Charge charge_for(const Record& record, Metric metric) {
  Charge charge;
  switch (metric) {
    case Metric::moved_bytes:
    case Metric::buffer_bytes:
      return bytes_charge(record, metric == Metric::moved_bytes);
    case Metric::launch_chain:
    case Metric::command_chain:
      return longest_chain(record, metric == Metric::launch_chain);
    case Metric::busiest_device:
      return busiest_device(record);
    case Metric::builds:
      for (const Site& site : record.builds) {
        add(charge, site, 1);
      }
      return charge;
    case Metric::launches:
      for (const Command& command : record.commands) {
        add(charge, command.site, command.kind == Kind::launch ? 1 : 0);
      }
      return charge;
    default:
      throw std::runtime_error("a host exercise has a budget for a cost of kernels");
  }
}

std::string name_of(const Command& command) {
  constexpr std::array names{"write",  "read",   "copy",      "fill",   "map",
                             "unmap",  "launch", "migration", "marker", "barrier",
                             "finish", "wait",   "profiling"};
  return command.kind == Kind::launch ? command.kernel
                                      : names.at(static_cast<std::size_t>(command.kind));
}

}  // namespace gpulab::host
