#include "check/launch/launch_code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "base/text/text.hpp"
#include "check/host/host_kind.hpp"
#include "check/launch/compile_advice.hpp"
#include "check/launch/headers.hpp"
#include "course/source/launch_part.hpp"
#include "course/source/signature.hpp"
#include "judge/cpp_findings.hpp"
#include "judge/findings.hpp"
#include "run/cpp_answer.hpp"
#include "run/workers.hpp"

namespace gpulab::launch {
namespace {

constexpr const char* library_file = "answer.so";
constexpr os::ProcessLimits worker_limits{.cpu_seconds = cpu_seconds,
                                          .wall_seconds = 120,
                                          .resident_bytes = std::size_t{512} << 20U,
                                          .printed_bytes = std::size_t{1} << 20U,
                                          .reply_bytes = std::size_t{64} << 20U};

/// The call of the function comes first, so that no mistake in the answer can spill into it.
std::string translation_unit(const Exercise& exercise, const std::string& answer) {
  const KernelInfo function = kernels_of(exercise).front();
  std::string arguments;
  for (std::size_t index = 0; index < function.parameters.size(); ++index) {
    arguments += fmt::format(
        ", {}(question.arguments[{}].number)",
        function.parameters[index].space == Space::global ? "Queue::buffer" : "", index);
  }
  return fmt::format(
      "#include \"queue.hpp\"\n{};\n"
      "extern \"C\" void {}(const gpulab::launch::Question& question, gpulab::launch::Send send) "
      "{{\n"
      "  Queue queue(question, send);\n  {}(queue{});\n}}\n#line 1 \"{}\"\n{}\n",
      exercise.kernels.front(), entry_symbol, function.name, arguments, host::answer_file, answer);
}

os::ProcessResult run_compiler(const std::string& unit, const os::Path& folder) {
  os::write_file(folder / "unit.cpp", unit);
  std::vector<std::string> command = host::plain_compile_command();
  // The worker has the standard libraries loaded, so the linker need not read them. What both
  // languages compile may serve the kernels alone.
  command.insert(command.end(),
                 {"-Wno-unknown-pragmas", "-Wno-unused-function", "-shared", "-nodefaultlibs",
                  folder / "unit.cpp", "-lgcc", "-o", folder / library_file});
  return host::run_tool(command, folder);
}

std::string questions_for(const std::vector<Call>& calls) {
  std::string bytes;
  for (const Call& call : calls) {
    Question question{call.target.is_gpu ? 1U : 0U,
                      call.target.compute_units,
                      static_cast<uint>(call.buffer_bytes.size()),
                      {}};
    for (std::size_t index = 0; index < call.arguments.size() && index < most_arguments; ++index) {
      const Argument& argument = call.arguments[index];
      question.arguments[index] =
          argument.kind == Argument::Kind::buffer
              ? Value{1, static_cast<uint>(argument.buffer)}
              : Value{0, static_cast<uint>(value_at(argument.value, argument.element, 0))};
    }
    bytes.append(reinterpret_cast<const char*>(&question), sizeof question);
  }
  return bytes;
}

/// The worker's replies, up to the first that ends the planning.
struct Transcript {
  std::vector<Schedule> schedules;
  bool started = false;
  bool threw = false;
  std::optional<std::string> undefined;
  std::optional<Finding> refusal;
};

Transcript read_replies(std::string_view bytes, const std::vector<Call>& calls, int function_line) {
  Transcript read;
  Schedule schedule;
  for (; bytes.size() >= sizeof(Request) && read.schedules.size() < calls.size() && !read.refusal;
       bytes.remove_prefix(sizeof(Request))) {
    Request request{};
    std::memcpy(&request, bytes.data(), sizeof request);
    request.name[longest_name] = '\0';
    const auto refuse = [&](const char* title, const char* explanation) {
      read.refusal = Finding{.code = Code::api_misuse,
                             .line = function_line,
                             .title = title,
                             .excerpts = {{function_line, ""}},
                             .explanation = explanation};
    };
    if (request.kind == Request::started) {
      read.started = true;
    } else if (request.kind == Request::undefined) {
      read.undefined = request.name;
    } else if (request.kind == Request::threw) {
      read.threw = true;
    } else if (request.kind == Request::scratch || request.kind == Request::launch) {
      read.refusal = grant(request, calls[read.schedules.size()], schedule);
    } else if (request.kind != Request::returned) {
      refuse("the launch code damages its queue", "Look for an index out of bounds.");
    } else if (schedule.steps.empty()) {
      refuse("the launch code launches nothing",
             "Only a kernel can write the result, however small the input. Call queue.launch.");
    } else {
      read.schedules.push_back(std::exchange(schedule, {}));
    }
  }
  return read;
}

Finding early_end(const host::Session& session, bool threw, int function_line) {
  Finding finding = host::early_end_finding(session);
  finding.title = replace_all(finding.title, "the function", "the launch code");
  if (threw) {
    finding.title = "the launch code throws an exception";
  }
  if (threw || session.exited) {
    finding.explanation = "It must make its launches and return, for every size and device.";
  } else if (session.worker.ending == Observation::Ending::crashed) {
    finding.explanation =
        "The usual causes are a division by zero, an index out of bounds, and a recursion that "
        "never ends.";
  } else if (session.worker.ending == Observation::Ending::flooded) {
    finding.explanation = "Look for a printf in a loop that never ends.";
  } else {
    finding.explanation = "Look for a loop that never ends, perhaps because its counter overflows.";
  }
  if (finding.line == 0) {
    finding.line = function_line;
    finding.excerpts = {{function_line, ""}};
  }
  return finding;
}

}  // namespace

LaunchCode::LaunchCode(const Exercise& exercise, const Source& source)
    : exercise_(exercise), source_(source) {
  os::write_file(folder_.path() / "queue.hpp", queue_header);
  os::write_file(folder_.path() / "request.hpp", request_header);
  compilation_ = host::compile_with(
      [&](const std::string& answer) {
        return run_compiler(translation_unit(exercise, answer), folder_.path());
      },
      source.program);
}

Planning LaunchCode::plan(const std::vector<Call>& calls) const {
  host::Session session;
  session.compilation = compilation_;
  Planning planning;
  if (!compilation_.succeeded) {
    planning.findings = host::program_findings(exercise_, source_, session);
    planning.findings.front().explanation = compile_advice(source_, planning.findings.front());
    return planning;
  }

  const os::Path library = folder_.path() / library_file;
  const os::Path last_words = folder_.path() / "last-words";
  os::write_file(last_words, "");
  const std::string questions = questions_for(calls);
  const os::ProcessResult process =
      os::run_process({.command = {beside_program("gpulab-launch"), library, last_words},
                       .input = questions,
                       .limits = worker_limits,
                       .readable = {library},
                       .writable = {last_words}});
  const int function_line = launch_code_line(source_, kernels_of(exercise_).front().name);
  Transcript read = read_replies(process.replies, calls, function_line);
  if (read.undefined) {
    session.worker.build = Build{false, *read.undefined, {}, {}};
  }
  planning.findings = host::program_findings(exercise_, source_, session);
  if (!trim(process.output).empty()) {
    Finding& note = planning.findings.emplace_back(printed_note(process.output));
    note.title = replace_all(note.title, "the kernel", "the launch code");
    note.line = launch_code_line(source_, "printf");
  }

  if (read.undefined) {
    return planning;
  }
  if (read.schedules.size() == calls.size()) {
    planning.schedules = std::move(read.schedules);
    return planning;
  }
  planning.failed_call = read.schedules.size();
  if (!read.refusal) {
    host::note_ending(session, process, worker_limits);
    if (!read.started || session.worker.ending == Observation::Ending::broke_down) {
      throw std::runtime_error(fmt::format("the worker of launch code failed: {}\n{}",
                                           session.worker.reason,
                                           trim(process.errors).substr(0, 600)));
    }
    session.ended_at = host::last_words_in(last_words);
    host::find_lines(library, {&session.ended_at});
    read.refusal = early_end(session, read.threw, function_line);
  }
  planning.findings.push_back(std::move(*read.refusal));
  return planning;
}

}  // namespace gpulab::launch
