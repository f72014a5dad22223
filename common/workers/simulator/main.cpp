// The simulator's worker: compiles a job's source and runs its plans. With --sanitize and the size
// of a GPU's cache, it runs the launches of a user's program instead.

#include <cstdio>
#include <future>
#include <set>

#include "base/os/child.hpp"
#include "protocol/serve.hpp"
#include "protocol/signature_match.hpp"
#include "workers/simulator/front/compile.hpp"
#include "workers/simulator/journal/journalist.hpp"
#include "workers/simulator/machine/simulation.hpp"
#include "workers/simulator/sanitizer_service.hpp"

namespace gpulab::simulator {
namespace {

[[noreturn]] void give_up(const Build& build) {
  send(build);
  send(Completed{});
  std::_Exit(EXIT_SUCCESS);
}

/// Whether a long run can teach nothing more. Launch code's small cases may be all overhead.
bool is_hopeless(const WorkTally& tally, Duty duty) {
  const std::optional<SerialWork> serial = tally.serial_work();
  return serial &&
         (duty == Duty::each_kernel || serial->kind == SerialWork::Kind::all_do_everything);
}

Simulated carry_out(const Program& program, const Run& run, History history) {
  if (!run.following.wanted) {
    return simulate(program, run, history);
  }
  Journalist journalist(program, run);
  Outcome outcome = simulate_with(journalist, program, run);
  outcome.journal = std::move(journalist).finish();
  return {std::move(outcome), {}};
}

/// Two runs are under way at a time, on any machine, so that no result depends on the cores.
void run_plans(const Program& program, const std::vector<Run>& runs) {
  constexpr std::size_t at_once = 2;
  std::set<std::size_t> stopped_batches;
  History history = History::sound;
  WorkTally tally;
  std::size_t printable = most_printed_bytes;
  std::vector<std::future<Simulated>> results(runs.size());
  for (std::size_t index = 0, next = 0; index < runs.size(); ++index) {
    for (; next < std::min(index + at_once, runs.size()); ++next) {
      if (!stopped_batches.contains(runs[next].batch)) {
        results[next] =
            std::async(std::launch::async, carry_out, std::cref(program), std::cref(runs[next]),
                       is_hopeless(tally, runs[next].duty) ? History::serial : history);
      }
    }
    if (!results[index].valid()) {
      continue;
    }
    auto [outcome, printed] = results[index].get();
    if (stopped_batches.contains(runs[index].batch)) {
      continue;
    }
    const Run& run = runs[index];
    const WorkTally before = tally;
    tally.add(run.plan, run.duty, outcome.sharing);
    if (outcome.cut_short && !is_hopeless(tally, run.duty)) {
      // Its start shows that the work is shared after all.
      Simulated whole = simulate(program, run, history);
      outcome = std::move(whole.outcome);
      printed = std::move(whole.printed);
      tally = before;
      tally.add(run.plan, run.duty, outcome.sharing);
    }
    if (did_not_end(outcome) && !outcome.cut_short) {
      stopped_batches.insert(runs[index].batch);
      history = History::stopped;
    } else if (shows_undefined_behaviour(outcome)) {
      history = std::max(history, History::faulty);
    }
    printable -= std::fwrite(printed.data(), 1, std::min(printed.size(), printable), stdout);
    outcome.run = index;
    outcome.printed = std::move(printed);
    send(std::move(outcome));
  }
}

void serve_job() {
  // A hundred times what a long answer takes.
  constexpr int compile_seconds = 8;
  const Job job = receive_job();
  send(Started{});
  os::limit_cpu_time(compile_seconds);
  const Compiled compiled = compile(job, give_up);
  os::limit_cpu_time(0);
  send(compiled.build);
  if (!can_run(job, compiled.build)) {
    return;
  }
  run_plans(compiled.program, job.runs);
}

}  // namespace
}  // namespace gpulab::simulator

int main(int count, char** arguments) {
  if (count > 2 && std::string_view(arguments[1]) == "--sanitize") {
    gpulab::simulator::serve_sanitizer(std::strtoull(arguments[2], nullptr, 10));
  }
  gpulab::serve(gpulab::simulator::serve_job);
}
