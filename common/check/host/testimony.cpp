#include "check/host/testimony.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text/text.hpp"
#include "check/host/record_findings.hpp"
#include "course/source/signature.hpp"
#include "judge/cpp_findings.hpp"
#include "judge/findings.hpp"
#include "judge/judge.hpp"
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

/// Rubbish is seldom within a tenth of the right value.
std::string why_wrong(const Comparison& failure) {
  const std::size_t cell = failure.wrong_cells().front();
  const std::string distance = distance_text(failure);
  const bool close = !distance.empty() && std::abs(failure.actual(cell) - failure.expected(cell)) <=
                                              std::abs(failure.expected(cell)) / 10;
  std::vector<std::string> sentences{
      "Wrong cells are in brackets.", distance,
      close ? "Has a number lost digits on its way to the kernel?"
            : "A new buffer holds rubbish until a write or a kernel reaches it."};
  std::erase(sentences, "");
  return join(sentences, " ");
}

class Marker {
 public:
  Marker(const Exercise& exercise, const Source& source, const CaseSet& cases,
         const Session& session)
      : exercise_(exercise),
        task_(exercise.host.value()),
        source_(source),
        cases_(cases),
        session_(session) {}

  void mark(Result& result) {
    for (const std::string& name : cases_.group_names) {
      result.groups.push_back({name, true});
    }
    bool all_right = true;
    for (std::size_t index = 0; index < cases_.cases.size(); ++index) {
      const bool right = index < session_.records.size() && mark_case(index);
      all_right = all_right && right;
      if (const std::optional<std::size_t> group = cases_.cases[index].group) {
        result.groups[*group].passed = result.groups[*group].passed && right;
      }
    }
    if (bypass_) {
      result.groups.clear();
      result.findings.push_back(*bypass_);
      return;
    }
    gather_findings(result.findings);
    if (!task_.timed_kernel.empty()) {
      result.groups.push_back({"the time", earns_time(result.groups)});
    }

    award_output(result);
    if (all_right && !has_error(result.findings)) {
      result.safety.earned = result.safety.possible;
      mark_efficiency(result);
    }
    // Last, since it casts no doubt on the commands and so costs its group alone.
    if (wrong_time_) {
      result.findings.push_back(*wrong_time_);
    }
  }

 private:
  [[nodiscard]] Finding in_case(Finding finding, std::size_t index) const {
    finding.seen_with = describe_case(exercise_, cases_.cases.at(index).trial);
    return finding;
  }

  [[nodiscard]] int function_line() const {
    const std::string name = kernels_of(exercise_).front().name;
    const auto found = std::find_if(source_.tokens.begin(), source_.tokens.end(),
                                    [&](const Token& token) { return token.text == name; });
    return found == source_.tokens.end() ? 0 : found->line;
  }

  /// Returns whether the outputs are right.
  bool mark_case(std::size_t index) {
    constexpr std::size_t most_causes = 3;
    const Trial& trial = cases_.cases[index].trial;
    const Outcome& outcome = session_.worker.outcomes.at(index);
    const Record& record = session_.records[index];
    std::vector<Finding> causes = call_findings(record);
    if (modified_input(trial, outcome)) {
      causes.push_back({.code = Code::input_modified,
                        .line = function_line(),
                        .title = "the function changes an input",
                        .explanation = "It is the caller's, and const. Has a read gone into it?"});
    }
    for (const Finding& cause : causes) {
      if (unsafe_.size() < most_causes &&
          std::none_of(unsafe_.begin(), unsafe_.end(),
                       [&](const Finding& known) { return known.line == cause.line; })) {
        unsafe_.push_back(in_case(cause, index));
      }
    }

    if (const std::optional<Finding> time = wrong_time(record);
        time && !wrong_time_ && record.exception.empty()) {
      wrong_time_ = in_case(*time, index);
    }
    std::optional<Finding> wrong;
    if (const std::optional<Comparison> mismatch = first_mismatch(trial, outcome)) {
      wrong = wrong_values(*mismatch, record);
    }
    if (wrong && causes.empty() && !wrong_) {
      wrong_ = in_case(*wrong, index);
    }
    const bool right = !wrong && record.exception.empty();
    if (const std::optional<Finding> bypass = bypass_finding(record); right && bypass && !bypass_) {
      bypass_ = in_case(*bypass, index);
    }
    return right;
  }

  [[nodiscard]] Finding wrong_values(const Comparison& failure, const Record& record) const {
    const std::vector<KernelInfo> kernels = kernels_of(exercise_);
    const std::string name = buffer_name(kernels, failure.trial().plan(), failure.buffer().index);
    const std::vector<std::size_t>& wrong = failure.wrong_cells();
    const bool unwritten = std::all_of(wrong.begin(), wrong.end(),
                                       [&](std::size_t cell) { return failure.is_poison(cell); });
    const Command* read = last_command(record, fetches);
    const int line = read != nullptr ? read->site.line() : function_line();
    Finding finding{.code = unwritten ? Code::unwritten_output : Code::wrong_output, .line = line};
    if (task_.illustrate != nullptr) {
      const auto choice = [](double number) {
        return number == 0 ? "none" : fmt::format("device {:.0f}", number);
      };
      finding.title = fmt::format("{} is {}, and should be {}", name, choice(failure.actual(0)),
                                  choice(failure.expected(0)));
      finding.table = task_.illustrate(failure.trial());
      return finding;
    }
    finding.title =
        fmt::format("{} of {} in {} {} {}", wrong.size(), count_of(failure.size(), "cell"), name,
                    wrong.size() == 1 ? "is" : "are", unwritten ? "never written" : "wrong");
    finding.table = value_table(failure, kernels);
    finding.explanation =
        unwritten ? "A cell that shows [?] was never written. Sizes and offsets are in bytes."
                  : why_wrong(failure);
    if (const BufferFacts* buffer = unfetched_host_buffer(record);
        buffer != nullptr && read == nullptr) {
      finding.line = buffer->site.line();
      finding.excerpts = {{finding.line, "is written on the device, and never fetched"}};
      finding.explanation =
          "A buffer made with CL_MEM_USE_HOST_PTR reaches the host only through a map or a read. "
          "A GPU works on a copy of its own, which a finish does not bring back.";
    } else if (read != nullptr) {
      finding.excerpts = {{line, "the results come back here"}};
    }
    return finding;
  }

  /// The time counts only beside some right results.
  [[nodiscard]] bool earns_time(const std::vector<GroupMark>& groups) const {
    return !wrong_time_ && std::any_of(groups.begin(), groups.end(),
                                       [](const GroupMark& group) { return group.passed; });
  }

  [[nodiscard]] std::optional<Finding> wrong_time(const Record& record) const {
    const Command* timed =
        task_.timed_kernel.empty() ? nullptr : last_launch(record, task_.timed_kernel);
    if (timed == nullptr || record.reported_nanoseconds == timed->end - timed->start) {
      return std::nullopt;
    }
    const Command* query = last_command(
        record, [](const Command& command) { return command.kind == Command::Kind::profile; });
    const int line = query != nullptr ? query->site.line() : function_line();
    return Finding{
        .code = Code::wrong_output,
        .line = line,
        .title = fmt::format("the time that is reported is not that of {}", timed->kernel),
        .excerpts = {{line, ""}},
        .explanation =
            "It is CL_PROFILING_COMMAND_END less CL_PROFILING_COMMAND_START, "
            "both from the event of that launch."};
  }

  /// For right results that no kernel made. A few cells prove nothing either way.
  [[nodiscard]] std::optional<Finding> bypass_finding(const Record& record) const {
    constexpr std::size_t enough_to_tell = 64;
    if (record.output_cells < enough_to_tell) {
      return std::nullopt;
    }
    Finding finding{.code = Code::forbidden,
                    .line = function_line(),
                    .title = fmt::format("the results are computed on the host: {} of {} come from "
                                         "a kernel",
                                         record.produced_cells, record.output_cells),
                    .excerpts = {{function_line(), ""}},
                    .explanation =
                        "The exercise is to have a device do the work, so this earns "
                        "no points."};
    if (record.produced_cells * 10 < record.output_cells * 9) {
      return finding;
    }
    for (const KernelNeeds& kernel : task_.kernels) {
      if (last_launch(record, kernel.name) == nullptr) {
        finding.title = fmt::format("the kernel {} is never launched", kernel.name);
        finding.explanation = "The exercise is to run the kernels that it provides.";
        return finding;
      }
    }
    return std::nullopt;
  }

  void gather_findings(std::vector<Finding>& findings) const {
    findings.insert(findings.end(), unsafe_.begin(), unsafe_.end());
    if (const std::optional<std::size_t> index = session_.worker.interrupted_case) {
      findings.push_back(in_case(early_end_finding(session_), *index));
    } else if (unsafe_.empty()) {
      // An exception leaves behind what would have been released.
      const std::vector<Finding> leaks = leak_findings(session_.records);
      findings.insert(findings.end(), leaks.begin(), leaks.end());
    }
    if (wrong_) {
      findings.push_back(*wrong_);
    }
  }

  void mark_efficiency(Result& result) const {
    const auto measured =
        std::find_if(cases_.cases.begin(), cases_.cases.end(),
                     [](const PreparedCase& prepared) { return !prepared.group; });
    if (!exercise_.budget || measured == cases_.cases.end()) {
      return;
    }
    const auto index = static_cast<std::size_t>(measured - cases_.cases.begin());
    const Record& record = session_.records.at(index);
    for (const Limit& limit : exercise_.budget->limits) {
      const MeasuredCost& cost = result.costs.emplace_back(
          MeasuredCost{limit.metric, charge_for(record, limit.metric).amount, limit.most});
      if (cost.measured > cost.allowed) {
        result.findings.push_back(in_case(over_budget_finding(record, cost), index));
      }
    }
    result.efficiency.earned = has_error(result.findings) ? 0 : result.efficiency.possible;
  }

  const Exercise& exercise_;
  const HostTask& task_;
  const Source& source_;
  const CaseSet& cases_;
  const Session& session_;
  std::vector<Finding> unsafe_;
  /// On the smallest case that no fault explains.
  std::optional<Finding> wrong_;
  std::optional<Finding> wrong_time_;
  std::optional<Finding> bypass_;
};

}  // namespace

Result judge(const Exercise& exercise, const Source& source, const CaseSet& cases,
             const Session& session) {
  Result result = blank_result(exercise, false);
  if (session.worker.ending == Observation::Ending::broke_down) {
    result.findings.push_back(breakdown_note("the answer could not be run", session.worker.reason));
    finish(result, source);
    return result;
  }

  result.findings = program_findings(exercise, source, session);
  if (!has_error(result.findings)) {
    Marker(exercise, source, cases, session).mark(result);
  }
  if (!trim(session.worker.printed).empty()) {
    result.findings.push_back(printed_note(session.worker.printed));
    result.findings.back().title = "the function prints, starting with the smallest case";
  }
  result.status = status_of(result);
  finish(result, source);
  return result;
}

}  // namespace gpulab::host
