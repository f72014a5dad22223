#include "check/host/host_kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/os/scratch.hpp"
#include "base/text/text.hpp"
#include "protocol/wire.hpp"
#include "run/cpp_answer.hpp"
#include "run/worker.hpp"

namespace gpulab::host {
namespace {

using Ending = Observation::Ending;

Job job_for(const Exercise& exercise, const CaseSet& cases, const CheckSettings& settings,
            Setup setup) {
  const HostTask& task = exercise.host.value();
  setup.stage = task.stage;
  setup.kernels = task.kernels;
  setup.cpu_seconds = settings.limits.device.cpu_seconds;
  setup.builds_program = contains(exercise.kernels.front(), "cl::Program");
  if (!task.kernel_file.empty()) {
    setup.kernel_source = os::read_file(os::Path(task.root) / "kernels" / task.kernel_file);
  }
  Job job{
      .source = encode_setup(setup), .kernels = {}, .runs = {}, .device = settings.device.index};
  for (const PreparedCase& prepared : cases.cases) {
    job.runs.push_back({prepared.trial.plan()});
  }
  return job;
}

/// False for an outcome that the answer has damaged.
bool take_outcome(Session& session, Outcome outcome, const Job& job) {
  if (outcome.run != session.records.size() || outcome.run >= job.runs.size() ||
      outcome.buffers.size() != job.runs[outcome.run].plan.buffers.size() + 1) {
    return false;
  }
  try {
    session.records.push_back(decode_record(outcome.buffers.back()));
  } catch (const std::exception&) {
    return false;
  }
  outcome.buffers.pop_back();
  const std::size_t run = outcome.run;
  session.worker.outcomes[run] = std::move(outcome);
  return true;
}

void run_worker(Session& session, const Job& job, const Setup& setup,
                const os::ProcessLimits& limits) {
  const std::string input = encode(job);
  const os::ProcessResult process =
      os::run_process({.command = {worker_program()},
                       .environment = {{"POCL_WORK_GROUP_SPECIALIZATION", "0"}},
                       .input = input,
                       .limits = limits,
                       .readable = {setup.library},
                       .writable = {setup.last_words}});
  Observation& worker = session.worker;
  worker.printed = process.output;
  bool started = false;
  std::optional<std::string> failure;
  for (Reply& reply : decode_replies(process.replies)) {
    started = started || std::holds_alternative<Started>(reply);
    if (auto* build = std::get_if<Build>(&reply)) {
      worker.build = std::move(*build);
    } else if (const auto* failed = std::get_if<Failed>(&reply)) {
      failure = failed->reason;
    } else if (auto* outcome = std::get_if<Outcome>(&reply);
               outcome != nullptr && !take_outcome(session, std::move(*outcome), job)) {
      break;
    }
  }
  if (session.records.size() == job.runs.size() || (worker.build && !worker.build->succeeded)) {
    return;
  }
  note_ending(session, process, limits);
  worker.interrupted_case = session.records.size();
  if (failure || !started) {
    worker.ending = Ending::broke_down;
    worker.reason =
        failure.value_or(worker.reason) + "\n" + std::string(trim(process.errors).substr(0, 600));
  }
}

/// A broken driver fails in the same ways as a broken answer.
bool may_be_the_driver(const Session& session) {
  return session.worker.ending == Ending::crashed ||
         std::any_of(session.records.begin(), session.records.end(), [](const Record& record) {
           return !record.incidents.empty() &&
                  record.incidents.front().kind == Incident::Kind::build_failure;
         });
}

void compile_and_run(Session& session, const Exercise& exercise, const Source& source,
                     const CaseSet& cases, const CheckSettings& settings) {
  const os::ScratchFolder scratch;
  Setup setup;
  setup.library = scratch.path() / "answer.so";
  setup.last_words = scratch.path() / "last-words";
  session.compilation = compile_answer(exercise, source, setup.library);
  if (!session.compilation.succeeded) {
    return;
  }
  os::write_file(setup.last_words, "");
  os::ProcessLimits limits = settings.limits.device;
  // To wait for a GPU that others use looks like sleep.
  if (settings.device.type == DeviceInfo::Type::cpu) {
    limits.sleep_seconds = limits.cpu_seconds / 2;
  }
  run_worker(session, job_for(exercise, cases, settings, setup), setup, limits);
  for (const Record& record : session.records) {
    if (!record.incidents.empty() && record.incidents.front().kind == Incident::Kind::breakdown) {
      throw std::runtime_error(record.incidents.front().title);
    }
  }
  session.ended_at = last_words_in(setup.last_words);
  std::vector<Site*> sites{&session.ended_at};
  for (Record& record : session.records) {
    for_each_site(record, [&](Site& site) { sites.push_back(&site); });
  }
  find_lines(setup.library, sites);

  // The made-up machine has no driver to be broken.
  if (exercise.host.value().stage != Stage::made_up_machine && may_be_the_driver(session)) {
    if (const std::string complaint = try_device(settings.device.index); !complaint.empty()) {
      throw std::runtime_error(complaint);
    }
  }
}

}  // namespace

void note_ending(Session& session, const os::ProcessResult& process,
                 const os::ProcessLimits& limits) {
  explain_ending(session.worker, process, limits);
  // Unlike a kernel, C++ code can call exit.
  if (process.ending == os::Ending::exited) {
    session.exited = true;
    session.worker.ending = Ending::crashed;
    session.worker.reason = fmt::format("with status {}", process.code);
  }
}

Session run_answer(const Exercise& exercise, const Source& source, const CaseSet& cases,
                   const CheckSettings& settings) {
  Session session;
  try {
    compile_and_run(session, exercise, source, cases, settings);
  } catch (const std::runtime_error& error) {
    session.worker.ending = Ending::broke_down;
    session.worker.reason = error.what();
  }
  return session;
}

std::optional<Record> record_of_sample(const Exercise& exercise, const Source& source,
                                       const CheckSettings& settings) {
  // Twice, so that the times are not those of a driver that is still loading its kernels.
  const PreparedCase sample{prepare_trial(exercise, {exercise.sample, Random(default_seed)}), {}};
  const Session session = run_answer(exercise, source, {{}, {sample, sample}}, settings);
  return session.records.empty() ? std::nullopt : std::optional(session.records.back());
}

}  // namespace gpulab::host
