#include "check/host/record_findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.hpp"
#include "check/host/command_words.hpp"
#include "judge/findings.hpp"

namespace gpulab::host {
namespace {

/// Each error with its line of the text, in place of the driver's name for a temporary file.
std::vector<std::string> build_errors(const Incident& incident) {
  const std::vector<std::string> lines = split_lines(incident.text);
  std::vector<std::string> table;
  for (const Finding& error : compiler_findings({false, incident.log, {}, {}})) {
    if (error.line >= 1 && std::size_t(error.line) <= lines.size()) {
      table.push_back(fmt::format("line {}: {}", error.line, error.title));
      table.push_back(fmt::format("  {}", trim(lines[std::size_t(error.line) - 1])));
    } else if (error.table.empty()) {
      table.push_back(error.title);
    } else {
      table = error.table;
    }
  }
  return table;
}

Finding incident_finding(const Incident& incident) {
  constexpr std::array codes{Code::api_misuse,         Code::forbidden,     Code::build_error,
                             Code::unordered_commands, Code::out_of_bounds, Code::not_checked};
  constexpr std::size_t most_log_lines = 8;
  Finding finding = at_line(codes.at(static_cast<std::size_t>(incident.kind)), incident.site.line(),
                            incident.title, incident.advice);
  if (incident.site.lines.size() > 1 && incident.site.lines[1] != finding.line) {
    finding.excerpts.push_back({incident.site.lines[1], "called from here"});
  }
  finding.table = incident.kind == Incident::Kind::build_failure ? build_errors(incident)
                                                                 : split_lines(incident.log);
  finding.table.resize(std::min(finding.table.size(), most_log_lines));
  return finding;
}

std::string deed_of(const Command& command, std::size_t buffer) {
  std::string deed;
  for (std::size_t index = 0; index < command.accesses.size(); ++index) {
    const Access& access = command.accesses[index];
    if (access.buffer == buffer && (access.writes || deed.empty())) {
      deed = access.writes ? "writes it" : "reads it";
      if (index < command.parameters.size() && !command.parameters[index].empty()) {
        deed += ", as its parameter " + command.parameters[index];
      }
    }
  }
  return deed;
}

Finding conflict_finding(const Record& record, const Gap& gap) {
  const Command& first = record.commands[gap.from];
  const Command& second = record.commands[gap.to];
  const auto [first_line, second_line] = telling_lines(first.site, second.site);
  return {
      .code = Code::unordered_commands,
      .line = second_line,
      .title = fmt::format("nothing makes {} wait for {}", the(second), the(first)),
      .excerpts = {{record.buffers[gap.buffer].site.line(), "both use this buffer"},
                   {first_line, deed_of(first, gap.buffer)},
                   {second_line, deed_of(second, gap.buffer)}},
      .explanation = fmt::format(
          "{} So they may run at the same time or in the wrong order, even if your tests pass. To "
          "order them, put the event of {} in the wait list of {}{}.",
          first.queue == second.queue
              ? "Their queue is out of order, and no event, barrier or wait orders them."
              : "They are in different queues, and no event or wait orders them.",
          the(first), the(second),
          first.queue == second.queue ? "" : ", and flush the queue that the event comes from")};
}

/// The host's wait that most often joins two links of the chain, if any does.
std::optional<std::size_t> commonest_wait(const Record& record, const Charge& charge) {
  const Graph graph(record.commands, Graph::Threads::independent);
  std::map<int, std::size_t> counts;
  std::optional<std::size_t> commonest;
  for (std::size_t link = 1; link < charge.chain.size(); ++link) {
    const std::size_t from = charge.chain[link - 1];
    const std::vector<Graph::Edge>& edges = graph.edges_into(charge.chain[link]);
    const bool by_host = std::none_of(edges.begin(), edges.end(), [&](const Graph::Edge& edge) {
      return edge.from == from && edge.reason != Graph::Reason::host;
    });
    if (by_host || record.commands[from].kind == Command::Kind::barrier) {
      const std::size_t count = ++counts[record.commands[from].site.line()];
      commonest =
          commonest && counts[record.commands[*commonest].site.line()] > count ? commonest : from;
    }
  }
  return commonest;
}

std::string chain_text(const Record& record, const Charge& charge) {
  constexpr std::size_t most_shown = 8;
  std::vector<std::string> names;
  for (const std::size_t index : charge.chain) {
    names.push_back(name_of(record.commands[index]));
  }
  if (names.size() > most_shown) {
    names.resize(most_shown);
    names.emplace_back("...");
  }
  return join(names, " -> ");
}

}  // namespace

Finding gap_finding(const Record& record, const Gap& gap) {
  if (gap.kind == Gap::Kind::conflict) {
    return conflict_finding(record, gap);
  }
  const Command& first = record.commands[gap.from];
  if (gap.to == record.commands.size()) {
    const bool flushed = std::ranges::any_of(record.flushes, [&](const Flush& flush) {
      return flush.is_explicit && flush.queue == first.queue && flush.commands_before > gap.from;
    });
    return at_line(
        Code::unordered_commands, first.site.line(),
        fmt::format("the function returns without waiting for this {}", name_of(first)),
        fmt::format("It does not block, so its bytes may arrive after the caller has already used "
                    "that memory. Make it blocking, wait for its event, or finish its queue.{}",
                    flushed ? " A flush does not wait." : ""));
  }
  const bool profile = gap.kind == Gap::Kind::early_profile;
  const auto [first_line, second_line] = telling_lines(first.site, record.commands[gap.to].site);
  return {
      .code = Code::unordered_commands,
      .line = profile ? second_line : first_line,
      .title = profile ? fmt::format("the times of {} are read before the host has waited for it",
                                     the(first))
                       : "a mapping is used before the host has waited for the map",
      .excerpts = {{first_line, "is enqueued"},
                   {second_line, profile ? "its times are read" : "is unmapped"}},
      .explanation = profile ? "An event has times only once its command has ended. Before that, "
                               "the query fails with CL_PROFILING_INFO_NOT_AVAILABLE."
                             : "You get the pointer immediately, but its bytes are ready only when "
                               "the map has ended. Make it blocking, or wait for its event."};
}

std::vector<Finding> call_findings(const Record& record) {
  if (!record.incidents.empty()) {
    return {incident_finding(record.incidents.front())};
  }
  if (!record.exception.empty()) {
    return {at_line(Code::crash, record.thrown_at.line(), "the function throws " + record.exception,
                    "Nothing catches it, so the caller gets no result.")};
  }
  std::vector<Finding> findings;
  for (const Gap& gap : gaps_in(record)) {
    findings.push_back(gap_finding(record, gap));
  }
  return findings;
}

std::vector<Finding> leak_findings(const std::vector<Record>& records) {
  std::map<std::pair<int, std::string>, std::set<std::size_t>> calls;
  std::vector<Finding> findings;
  if (records.size() < 3) {
    return findings;
  }
  for (const Holding& holding : records.back().holdings) {
    std::set<std::size_t>& seen = calls[{holding.site.line(), holding.type}];
    if (seen.insert(holding.call).second && seen.size() == records.size() / 2 + 1) {
      findings.push_back(
          at_line(Code::api_misuse, holding.site.line(),
                  fmt::format("the {} that is made here is never released", holding.type),
                  "Such objects add up from call to call, until the device has no memory left. In "
                  "C, you must release each object that a call gives you. The C++ classes do that "
                  "for you, unless they are made with new."));
    }
  }
  std::sort(findings.begin(), findings.end(),
            [](const Finding& left, const Finding& right) { return left.line < right.line; });
  return findings;
}

Spending spending_in(const Record& record, Metric metric) {
  const Charge charge = charge_for(record, metric);
  std::map<int, std::uint64_t> by_line;
  for (const auto& [site, amount] : charge.parts) {
    by_line[site.line()] += amount;
  }
  Finding finding;
  std::uint64_t most = 0;
  for (const auto& [line, amount] : by_line) {
    finding.excerpts.push_back({line, fmt::format("{} of them", amount)});
    finding.line = amount >= most ? line : finding.line;
    most = std::max(most, amount);
  }
  if (!charge.chain.empty()) {
    finding.table = {chain_text(record, charge)};
  }
  if (const std::optional<std::size_t> wait = commonest_wait(record, charge)) {
    finding.line = record.commands[*wait].site.line();
    std::erase_if(finding.excerpts,
                  [&](const Excerpt& excerpt) { return excerpt.line == finding.line; });
    finding.excerpts.push_back({finding.line, "makes all later commands wait"});
  }
  return {charge.amount, finding};
}

}  // namespace gpulab::host
