// The simulator's worker: compiles a job's source and runs its plans.

#include <cstdio>
#include <set>

#include "os/child.hpp"
#include "protocol/serve.hpp"
#include "protocol/signature_match.hpp"
#include "simulator/front/compile.hpp"
#include "simulator/machine/simulation.hpp"

namespace gpulab::simulator {
namespace {

[[noreturn]] void give_up(const Build& build) {
  send(build);
  send(Completed{});
  std::_Exit(EXIT_SUCCESS);
}

void simulate() {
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

  Simulation simulation(compiled.program);
  std::set<std::size_t> endless_batches;
  for (std::size_t index = 0; index < job.runs.size(); ++index) {
    const Run& run = job.runs[index];
    if (endless_batches.contains(run.batch)) {
      continue;
    }
    Outcome outcome = simulation.run(run);
    outcome.run = index;
    if (did_not_end(outcome)) {
      endless_batches.insert(run.batch);
    }
    const std::string printed = simulation.take_printed();
    std::fwrite(printed.data(), 1, printed.size(), stdout);
    send(std::move(outcome));
  }
}

}  // namespace
}  // namespace gpulab::simulator

int main() { gpulab::serve(gpulab::simulator::simulate); }
