#include "check/host/testimony.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text/text.hpp"
#include "check/host/driver_warnings.hpp"
#include "check/host/record_findings.hpp"
#include "judge/cpp_findings.hpp"
#include "judge/findings.hpp"
#include "judge/naming.hpp"
#include "judge/value_table.hpp"

namespace gpulab::host {
namespace {

template <class Predicate>
const Command* last_command(const Record& record, Predicate predicate) {
  const auto found = std::find_if(record.commands.rbegin(), record.commands.rend(), predicate);
  return found == record.commands.rend() ? nullptr : &*found;
}

const Command* last_launch(const Record& record, const std::string& kernel) {
  return last_command(record, [&](const Command& command) { return command.kernel == kernel; });
}

bool fetches(const Command& command) {
  return command.kind == Command::Kind::read || command.kind == Command::Kind::map;
}

/// A buffer over the host's memory that a kernel has written since the host last fetched it.
const BufferFacts* unfetched_host_buffer(const Record& record) {
  std::set<std::size_t> written;
  for (const Command& command : record.commands) {
    for (const Access& access : command.accesses) {
      if (fetches(command)) {
        written.erase(access.buffer);
      } else if (access.writes && command.kind == Command::Kind::launch &&
                 record.buffers[access.buffer].uses_host_memory) {
        written.insert(access.buffer);
      }
    }
  }
  return written.empty() ? nullptr : &record.buffers[*written.begin()];
}

/// A buffer that a command reads before anything in this call has put values into it.
const BufferFacts* unfilled_buffer(const Record& record) {
  std::set<std::size_t> filled;
  for (const Command& command : record.commands) {
    for (const Access& access : command.accesses) {
      const BufferFacts& facts = record.buffers[access.buffer];
      if (access.writes || facts.copied || facts.uses_host_memory) {
        filled.insert(access.buffer);
      } else if (!filled.contains(access.buffer)) {
        return &facts;
      }
    }
  }
  return nullptr;
}

std::string why_unwritten(const Record& record) {
  std::size_t fetched = 0;
  for (const Command& command : record.commands) {
    fetched += fetches(command) ? command.moved_bytes : 0;
  }
  const std::size_t needed = record.output_cells * sizeof(std::uint32_t);
  std::string text = "A cell that shows [?] was never written.";
  if (fetched < needed) {
    text += fmt::format(" Reads and maps fetch {}, and the output has {}.",
                        count_of(fetched, "byte"), needed);
  }
  return fetched == record.output_cells ? text + " Sizes are in bytes, not in values." : text;
}

std::string why_wrong(const Comparison& failure, const Record& record) {
  const std::size_t cell = failure.wrong_cells().front();
  const std::string distance = distance_text(failure);
  const bool close = !distance.empty() && std::abs(failure.actual(cell) - failure.expected(cell)) <=
                                              std::abs(failure.expected(cell)) / 10;
  std::vector<std::string> sentences{"Wrong cells are in brackets.", distance};
  if (const BufferFacts* buffer = unfilled_buffer(record)) {
    sentences.push_back(
        fmt::format("The buffer from line {} is read before this call has written to it. A new "
                    "buffer holds undefined values.",
                    buffer->site.line()));
  } else if (close && !record.builds.empty()) {
    sentences.emplace_back(
        "If you write numbers into the kernel's text, check that they keep all their digits.");
  }
  std::erase(sentences, "");
  return join(sentences, " ");
}

/// A refused call may be what leaves a kernel without its input. A write beyond a buffer is told by
/// the simulator if that saw it, since it knows the line.
std::vector<Finding> causes_in(const Record& record, const std::vector<Finding>& kernel_faults) {
  std::vector<Finding> causes = call_findings(record);
  if (record.incidents.empty()) {
    append(causes, kernel_faults);
  } else if (record.incidents.front().kind == Incident::Kind::overrun && !kernel_faults.empty()) {
    causes = kernel_faults;
  }
  return causes;
}

constexpr CppWords host_words{
    .subject = "the function",
    .on_undefined = "An answer is one file, with the standard library and OpenCL.",
    .on_exit =
        "Its caller never gets the results. Return when the work is done, and throw if it fails.",
    .on_crash =
        "The usual causes are a null pointer, an index out of bounds, and a transfer of more bytes "
        "than the host's array has, or into an array that no longer exists.",
    .on_timeout = "Look for a loop or a wait that never ends.",
    .on_flood = "Look for a loop that prints.",
    .on_memory = "Look for a loop that keeps taking memory, or for a very large size."};

class Witness {
 public:
  Witness(const Evidence& evidence, const HostTask& task, const Session& session)
      : evidence_(evidence), task_(task), session_(session) {}

  /// `findings` are the compiler's.
  Verdict verdict(std::vector<Finding> findings) {
    Testimony testimony{std::move(findings)};
    for (std::size_t index = 0; index < evidence_.cases.cases.size(); ++index) {
      testimony.right.emplace_back(index < session_.records.size() && is_right(index));
      if (!evidence_.cases.cases[index].group) {
        testimony.spending = [this, index](Metric metric) {
          Spending spent = spending_in(session_.records.at(index), metric);
          spent.place = evidence_.in_case(spent.place, index);
          return spent;
        };
      }
    }
    if (bypass_) {
      testimony.findings.push_back(*bypass_);
      return {.state = Verdict::State::marked, .findings = testimony.findings};
    }
    gather_findings(testimony.findings);
    if (!task_.timed_kernel.empty()) {
      testimony.further_group = {"the time", !wrong_time_};
    }
    Verdict verdict = mark(evidence_.kind.exercise, evidence_.cases, std::move(testimony));
    // Last, since it casts no doubt on the commands and so costs its group alone.
    if (wrong_time_) {
      verdict.findings.push_back(*wrong_time_);
    }
    return verdict;
  }

 private:
  [[nodiscard]] int function_line() const {
    return evidence_.source.line_with(evidence_.kind.signatures().front().name);
  }

  /// Also notes what the case shows.
  bool is_right(std::size_t index) {
    constexpr std::size_t most_causes = 3;
    const Trial& trial = evidence_.trial(index);
    const Outcome& outcome = session_.worker.outcomes.at(index);
    const Record& record = session_.records[index];
    std::vector<Finding> causes = causes_in(record, session_.kernel_faults.at(index));
    if (modified_input(trial, outcome)) {
      causes.push_back({.code = Code::input_modified,
                        .line = function_line(),
                        .title = "the function changes an input",
                        .explanation = "It belongs to the caller, and is const."});
    }
    for (const Finding& cause : causes) {
      if (unsafe_.size() < most_causes &&
          std::none_of(unsafe_.begin(), unsafe_.end(),
                       [&](const Finding& known) { return known.line == cause.line; })) {
        unsafe_.push_back(evidence_.in_case(cause, index));
      }
    }

    if (const std::optional<Finding> time = wrong_time(record);
        time && !wrong_time_ && record.exception.empty()) {
      wrong_time_ = evidence_.in_case(*time, index);
    }
    std::optional<Finding> wrong;
    if (const std::optional<Comparison> mismatch = first_mismatch(trial, outcome)) {
      wrong = wrong_values(*mismatch, record);
    }
    if (wrong && causes.empty() && !wrong_) {
      wrong_ = evidence_.in_case(*wrong, index);
    }
    const bool right = !wrong && record.exception.empty();
    if (const std::optional<Finding> bypass = bypass_finding(record); right && bypass && !bypass_) {
      bypass_ = evidence_.in_case(*bypass, index);
    }
    return right;
  }

  [[nodiscard]] Finding wrong_values(const Comparison& failure, const Record& record) const {
    const std::vector<KernelInfo> kernels = evidence_.kind.signatures();
    const std::string name = buffer_name(kernels, failure.trial().plan(), failure.buffer().index);
    const std::vector<std::size_t>& wrong = failure.wrong_cells();
    const bool unwritten = std::all_of(wrong.begin(), wrong.end(),
                                       [&](std::size_t cell) { return failure.is_poison(cell); });
    const Command* read = last_command(record, fetches);
    const int line = read != nullptr ? read->site.line() : function_line();
    Finding finding = wrong_cells_finding(failure, name, unwritten);
    finding.line = line;
    if (task_.illustrate != nullptr) {
      const auto choice = [](double number) {
        return number == 0 ? "none" : fmt::format("device {:.0f}", number);
      };
      finding.title = fmt::format("{} is {}, and should be {}", name, choice(failure.actual(0)),
                                  choice(failure.expected(0)));
      finding.table = task_.illustrate(failure.trial());
      return finding;
    }
    finding.table = value_table(failure, kernels);
    finding.explanation = unwritten ? why_unwritten(record) : why_wrong(failure, record);
    if (const BufferFacts* buffer = unfetched_host_buffer(record);
        buffer != nullptr && read == nullptr) {
      finding.line = buffer->site.line();
      finding.excerpts = {{finding.line, "is written on the device, and never read back"}};
      finding.explanation =
          "A buffer made with CL_MEM_USE_HOST_PTR reaches the host only through a map or a read. A "
          "GPU works on its own copy, and finishing the queue does not copy it back.";
    } else if (read != nullptr) {
      finding.excerpts = {{line, "the results come back here"}};
    }
    return finding;
  }

  [[nodiscard]] std::optional<Finding> wrong_time(const Record& record) const {
    const Command* timed =
        task_.timed_kernel.empty() ? nullptr : last_launch(record, task_.timed_kernel);
    if (timed == nullptr || record.reported_nanoseconds == timed->end - timed->start) {
      return std::nullopt;
    }
    const Command* query = last_command(
        record, [](const Command& command) { return command.kind == Command::Kind::profile; });
    return at_line(Code::wrong_output, query != nullptr ? query->site.line() : function_line(),
                   fmt::format("the time that is reported is not that of {}", timed->kernel),
                   "It must be CL_PROFILING_COMMAND_END minus CL_PROFILING_COMMAND_START, both "
                   "from the event of that launch.");
  }

  /// For right results that no kernel made. A few cells prove nothing either way.
  [[nodiscard]] std::optional<Finding> bypass_finding(const Record& record) const {
    constexpr std::size_t enough_to_tell = 64;
    if (record.output_cells < enough_to_tell) {
      return std::nullopt;
    }
    if (record.produced_cells * 10 < record.output_cells * 9) {
      return at_line(
          Code::forbidden, function_line(),
          fmt::format("the results are computed on the host: {} of {} come from a kernel",
                      record.produced_cells, record.output_cells),
          "The exercise is to let a device do the work, so this earns no points.");
    }
    for (const KernelNeeds& kernel : task_.kernels) {
      if (last_launch(record, kernel.name) == nullptr) {
        return at_line(Code::forbidden, function_line(),
                       fmt::format("the kernel {} is never launched", kernel.name),
                       "The exercise is to run the kernels that it provides.");
      }
    }
    return std::nullopt;
  }

  void gather_findings(std::vector<Finding>& findings) const {
    append(findings, unsafe_);
    if (const std::optional<std::size_t> index = session_.worker.interrupted_case) {
      findings.push_back(evidence_.in_case(early_end_finding(session_.worker, host_words), *index));
    } else if (unsafe_.empty()) {
      // An exception leaves behind what would have been released.
      append(findings, leak_findings(session_.records));
    }
    if (wrong_) {
      findings.push_back(*wrong_);
    }
    const std::optional<Finding> poll = on_first_case(poll_warning);
    const std::optional<Finding> flush = on_first_case(missing_flush_warning);
    if (poll) {
      findings.push_back(*poll);
    }
    // A wait in place of the poll would also flush.
    if (flush && !(poll && poll->line == flush->line)) {
      findings.push_back(*flush);
    }
  }

  [[nodiscard]] std::optional<Finding> on_first_case(
      std::optional<Finding> (*find)(const Record&)) const {
    for (std::size_t index = 0; index < session_.records.size(); ++index) {
      if (const std::optional<Finding> finding = find(session_.records[index])) {
        return evidence_.in_case(*finding, index);
      }
    }
    return std::nullopt;
  }

  const Evidence& evidence_;
  const HostTask& task_;
  const Session& session_;
  std::vector<Finding> unsafe_;
  /// On the smallest case that no fault explains.
  std::optional<Finding> wrong_;
  std::optional<Finding> wrong_time_;
  std::optional<Finding> bypass_;
};

}  // namespace

Verdict verdict_on(const Evidence& evidence, const HostTask& task, const Session& session) {
  Verdict verdict{.state = Verdict::State::marked,
                  .findings = cpp_compiler_findings(session.compilation)};
  if (const std::optional<Build>& loading = session.worker.build; loading && !loading->succeeded) {
    verdict.findings.push_back(
        undefined_finding(evidence.kind, evidence.source, loading->log, host_words));
  }
  if (!has_error(verdict.findings)) {
    verdict = Witness(evidence, task, session).verdict(verdict.findings);
  }
  append(verdict.findings, printed_note(session.worker.printed, host_words.subject));
  return verdict;
}

}  // namespace gpulab::host
