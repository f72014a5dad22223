#include "check/launch/launch_code.hpp"

#include <fmt/core.h>

#include <cstring>

#include "check/launch/compile_advice.hpp"
#include "check/launch/headers.hpp"
#include "check/launch/schedule.hpp"
#include "course/source/launch_part.hpp"
#include "judge/cpp_findings.hpp"
#include "judge/findings.hpp"

namespace gpulab::launch {
namespace {

/// For all the calls of one worker, which take microseconds.
constexpr os::ProcessLimits worker_limits{.cpu_seconds = 2,
                                          .wall_seconds = 120,
                                          .resident_bytes = std::size_t{512} << 20U,
                                          .printed_bytes = std::size_t{1} << 20U,
                                          .reply_bytes = std::size_t{64} << 20U};

constexpr const char* on_loop =
    "Look for a loop that never ends, perhaps because its counter overflows.";
constexpr CppWords launch_words{
    .subject = "the launch code",
    .on_undefined = "Launch code can call only the functions that are defined above the kernels.",
    .on_exit = "It must make its launches and return, for every size and device.",
    .on_crash =
        "The usual causes are a division by zero, an index out of bounds, and a recursion that "
        "never ends.",
    .on_timeout = on_loop,
    .on_flood = "Look for a printf in a loop that never ends.",
    .on_memory = on_loop};

/// Grants what one call asked for, or says why it has no schedule. `line` is the function's.
std::optional<Finding> read_requests(Observation& seen, std::size_t run, const Call& call, int line,
                                     Schedule& schedule) {
  const Bytes& record = seen.records[run];
  bool threw = false;
  for (std::size_t at = 0; at + sizeof(Request) <= record.size(); at += sizeof(Request)) {
    Request request{};
    std::memcpy(&request, &record[at], sizeof request);
    if (request.kind == Request::threw) {
      threw = true;
    } else if (request.kind != Request::scratch && request.kind != Request::launch) {
      return at_line(Code::api_misuse, line, "the launch code damages its queue",
                     "Look for an index out of bounds.");
    } else if (std::optional<Finding> refusal = grant(request, call, schedule)) {
      return refusal;
    }
  }
  if (!seen.outcomes.contains(run)) {
    Finding finding = early_end_finding(seen, launch_words);
    if (threw) {
      finding.title = "the launch code throws an exception";
      finding.explanation = launch_words.on_exit;
    }
    return finding.line != 0 ? finding
                             : at_line(finding.code, line, finding.title, finding.explanation);
  }
  if (schedule.steps.empty()) {
    return at_line(
        Code::api_misuse, line, "the launch code launches nothing",
        "Only a kernel can write the result, even for a very small input. Call queue.launch.");
  }
  return std::nullopt;
}

}  // namespace

LaunchCode::LaunchCode(const Kind& kind, const Source& source) : kind_(kind), source_(source) {
  const KernelInfo function = kind.signatures().front();
  std::string arguments;
  for (std::size_t index = 0; index < function.parameters.size(); ++index) {
    arguments += fmt::format(
        ", {}(question.arguments[{}].number)",
        function.parameters[index].space == Space::global ? "Queue::buffer" : "", index);
  }
  os::write_file(answer_.folder() / "queue.hpp", queue_header);
  os::write_file(answer_.folder() / "request.hpp", request_header);
  answer_.compile(
      fmt::format(
          "#include \"queue.hpp\"\n{};\n"
          "extern \"C\" void {}(const gpulab::launch::Question& question, "
          "gpulab::launch::Send send) {{\n  Queue queue(question, send);\n  {}(queue{});\n}}\n",
          kind.exercise.kernels.front(), entry_symbol, function.name, arguments),
      source.program,
      // The worker has the standard libraries loaded, so the linker need not read them. What both
      // languages compile may serve the kernels alone.
      {"-Wno-unknown-pragmas", "-Wno-unused-function", "-nodefaultlibs", "-lgcc"});
}

Planning LaunchCode::plan(const std::vector<const Trial*>& trials,
                          std::optional<Target> target) const {
  Planning planning{.findings = cpp_compiler_findings(answer_.compilation())};
  if (!answer_.compilation().succeeded) {
    planning.findings.front().explanation = compile_advice(source_, planning.findings.front());
    return planning;
  }
  Job job;
  for (const Trial* trial : trials) {
    // It gets no data.
    job.runs.push_back(
        {.plan = {std::vector<Buffer>(trial->plan().buffers.size()), trial->plan().steps},
         .target = target.value_or(trial->shape().target)});
  }
  Observation seen =
      answer_.run(job, {.command = {beside_program("gpulab-launch")}, .limits = worker_limits});
  for (Finding note : printed_note(seen.printed, launch_words.subject)) {
    note.line = launch_code_line(source_, "printf");
    planning.findings.push_back(std::move(note));
  }
  if (seen.build && !seen.build->succeeded) {
    planning.findings.push_back(undefined_finding(kind_, source_, seen.build->log, launch_words));
    return planning;
  }

  const int line = launch_code_line(source_, kind_.signatures().front().name);
  for (std::size_t run = 0; run < trials.size(); ++run) {
    Call call{{}, job.runs[run].target};
    for (const Buffer& buffer : trials[run]->plan().buffers) {
      call.buffer_bytes.push_back(buffer.bytes.size());
    }
    Schedule schedule;
    if (std::optional<Finding> refusal = read_requests(seen, run, call, line, schedule)) {
      refusal->seen_with = kind_.describe_case(*trials[run]);
      refusal->case_name = trials[run]->name();
      planning.findings.push_back(std::move(*refusal));
      break;
    }
    planning.rewrites.emplace_back(
        [schedule](Plan plan) { return plan_with(std::move(plan), schedule); });
  }
  return planning;
}

}  // namespace gpulab::launch
