#include "check/host/driver_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "check/host/command_words.hpp"
#include "check/host/ordering.hpp"

namespace gpulab::host {
namespace {

/// Those of the record, and those that the host's waits imply. A poll implies none.
std::vector<Flush> all_flushes(const Record& record) {
  std::vector<Flush> flushes = record.flushes;
  for (std::size_t index = 0; index < record.commands.size(); ++index) {
    const Command& command = record.commands[index];
    if (command.blocking || command.kind == Command::Kind::finish) {
      flushes.push_back({command.queue, index, command.thread});
    } else if (command.kind == Command::Kind::wait && !command.polls) {
      for (const std::size_t awaited : command.waits) {
        flushes.push_back({record.commands[awaited].queue, index, command.thread});
      }
    }
  }
  return flushes;
}

/// For each queue, the place in the record before which its commands are flushed while the host
/// blocks at `block`. Another thread may flush at any time, even though the record shows it later.
std::map<std::size_t, std::size_t> flushed_up_to(const std::vector<Flush>& flushes,
                                                 std::size_t block, std::size_t thread) {
  std::map<std::size_t, std::size_t> places;
  for (const Flush& flush : flushes) {
    if (flush.commands_before <= block || flush.thread != thread) {
      places[flush.queue] = std::max(places[flush.queue], flush.commands_before);
    }
  }
  return places;
}

Finding unflushed_finding(const Command& held, const Command& waiter, const Command& block) {
  const auto [held_line, waiter_line] = telling_lines(held.site, waiter.site);
  Finding finding{.code = Code::api_misuse,
                  .severity = Severity::warning,
                  .line = waiter_line,
                  .excerpts = {{held_line, "is enqueued, and its queue is not flushed"}}};
  if (waiter.polls) {
    finding.title = fmt::format("the host polls {} before its queue is flushed", the(held));
    finding.excerpts.push_back({waiter_line, "asks for its status"});
    finding.explanation =
        "A driver may delay a command until its queue is flushed, so a loop that polls it may "
        "never end. Flush the queue first, or wait for the event instead.";
    return finding;
  }
  finding.title =
      fmt::format("{} waits for an event from a queue that is not flushed", the(waiter));
  finding.excerpts.push_back({waiter_line, "waits for it in another queue"});
  if (&block != &waiter) {
    finding.excerpts.push_back({block.site.line(), "the host waits here"});
  }
  finding.explanation = fmt::format(
      "A driver may delay {0} until its queue is flushed, and then the host waits forever. Flush "
      "that queue after you enqueue {0}, and before the host waits.",
      the(held));
  return finding;
}

Finding poll_finding(const Command& first, const Command& poll, const Command& second) {
  const auto [first_line, second_line] = telling_lines(first.site, second.site);
  return {.code = Code::unordered_commands,
          .severity = Severity::warning,
          .line = poll.site.line(),
          .title = fmt::format("only a poll of an event's status puts {} after {}", the(second),
                               the(first)),
          .excerpts = {{first_line, "uses a buffer"},
                       {poll.site.line(), "asks for the status"},
                       {second_line, "uses the same buffer"}},
          .explanation =
              "In OpenCL a poll is not a synchronisation point. It does not promise that one "
              "command sees what another wrote. Wait for the event instead, with its wait function "
              "or clWaitForEvents. That also flushes its queue."};
}

}  // namespace

std::optional<Finding> missing_flush_warning(const Record& record) {
  const std::vector<Command>& commands = record.commands;
  const std::vector<Flush> flushes = all_flushes(record);
  const Graph graph(commands, Graph::Threads::independent);
  for (std::size_t block = 0; block < commands.size(); ++block) {
    if (!commands[block].holds_host()) {
      continue;
    }
    std::map<std::size_t, std::size_t> places =
        flushed_up_to(flushes, block, commands[block].thread);
    for (std::size_t index = 0; index <= block; ++index) {
      const Command& waiter = commands[index];
      if (index != block && !(waiter.is_queued() && graph.orders(index, block))) {
        continue;
      }
      for (const std::size_t awaited : waiter.waits) {
        const Command& held = commands[awaited];
        if ((waiter.polls || held.queue != waiter.queue) && !held.blocking &&
            awaited >= places[held.queue]) {
          return unflushed_finding(held, waiter, commands[block]);
        }
      }
    }
  }
  return std::nullopt;
}

std::optional<Finding> poll_warning(const Record& record) {
  const std::vector<Command>& commands = record.commands;
  if (std::ranges::none_of(commands, &Command::polls)) {
    return std::nullopt;
  }
  const Graph with_polls(commands);
  Graph without_polls;
  for (std::size_t second = 0; second < commands.size(); ++second) {
    without_polls.add(commands[second].polls ? Command{.kind = Command::Kind::wait}
                                             : commands[second]);
    for (std::size_t first = second; first-- > 0;) {
      if (without_polls.orders(first, second) ||
          !contested_buffer(commands[first], commands[second])) {
        continue;
      }
      for (std::size_t poll = first + 1; poll < second; ++poll) {
        if (commands[poll].polls && with_polls.orders(first, poll)) {
          return poll_finding(commands[first], commands[poll], commands[second]);
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace gpulab::host
