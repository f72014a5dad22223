#include "sanitize/command_window.hpp"

#include <fmt/core.h>

#include "check/host/driver_warnings.hpp"
#include "check/host/record_findings.hpp"

namespace gpulab::sanitize {
namespace {

/// The rules take time with the square of a window's length.
constexpr std::size_t longest_window = 1024;
constexpr std::size_t usual_window = 256;
constexpr std::size_t most_kept_windows = 64;

/// Until the run has ended and its lines are known, a stack stands for a line.
host::Site with_stack_as_line(host::Site site) {
  site.lines = {site.offsets.empty() ? 0 : static_cast<int>(site.offsets.front()) + 1};
  return site;
}

}  // namespace

void CommandWindow::add(host::Command command, const std::map<std::size_t, Made>& objects) {
  const std::size_t index = record_.commands.size();
  std::erase_if(command.waits, [&](std::size_t awaited) { return awaited < first_; });
  for (std::size_t& awaited : command.waits) {
    awaited -= first_;
  }
  // An unmap names no map: to unmap what was never waited for is a usual way to update the host.
  const bool has_subject =
      command.kind == host::Command::Kind::profile && command.subject >= first_;
  command.subject = has_subject ? command.subject - first_ : index;
  command.site = with_stack_as_line(command.site);
  for (host::Access& access : command.accesses) {
    const auto [place, is_new] = buffers_.try_emplace(access.buffer, buffers_.size());
    if (is_new) {
      const auto made = objects.find(access.buffer);
      record_.buffers.push_back(made == objects.end()
                                    ? host::BufferFacts{}
                                    : host::BufferFacts{with_stack_as_line(made->second.site)});
    }
    access.buffer = place->second;
  }
  // After a wait by the host, few commands are still open.
  const bool is_good_end = command.holds_host() && index + 1 >= usual_window;
  record_.commands.push_back(std::move(command));
  if (is_good_end || index + 1 == longest_window) {
    close();
  }
}

void CommandWindow::add(host::Flush flush) {
  flush.commands_before -= first_;
  if (record_.flushes.empty() || record_.flushes.back().queue != flush.queue ||
      record_.flushes.back().commands_before != flush.commands_before) {
    record_.flushes.push_back(flush);
  }
}

void CommandWindow::close(bool process_ends) {
  const std::vector<host::Command>& commands = record_.commands;
  if (process_ends) {
    const host::Graph graph(commands);
    for (std::size_t index = 0; index < commands.size(); ++index) {
      if (commands[index].kind == host::Command::Kind::read && !graph.is_awaited(index)) {
        observed_.unawaited_reads.push_back(commands[index]);
      }
    }
  }
  bool has_news = false;
  for (const Finding& finding : order_findings(record_)) {
    std::string key = finding.title;
    for (const Excerpt& excerpt : finding.excerpts) {
      key += fmt::format(" {}", excerpt.line);
    }
    has_news = observed_.order_keys.insert(key).second || has_news;
  }
  first_ += commands.size();
  if (has_news && observed_.windows.size() < most_kept_windows) {
    observed_.windows.push_back(std::move(record_));
  }
  record_ = {};
  buffers_.clear();
}

std::vector<Finding> order_findings(const host::Record& window) {
  std::vector<Finding> findings;
  for (const host::Gap& gap : host::gaps_in(window)) {
    if (gap.kind != host::Gap::Kind::unawaited) {
      findings.push_back(host::gap_finding(window, gap));
    }
  }
  if (const std::optional<Finding> poll = host::poll_warning(window)) {
    findings.push_back(*poll);
  }
  // Another thread's flush may lie beyond the window.
  const bool has_one_thread = std::ranges::all_of(
      window.commands, [](const host::Command& command) { return command.thread == 0; });
  if (const auto flush = has_one_thread ? host::missing_flush_warning(window) : std::nullopt) {
    findings.push_back(*flush);
  }
  return findings;
}

}  // namespace gpulab::sanitize
