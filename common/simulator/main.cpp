// The simulator's worker: builds a job's source under Oclgrind and runs its plans.

#include <algorithm>
#include <set>

#include "os/system.hpp"
#include "protocol/serve.hpp"
#include "simulator/compile.hpp"
#include "simulator/simulation.hpp"

namespace gpulab::simulator {
namespace {

/// A user's own Oclgrind settings must not change a mark.
void fix_settings() {
  for (const char* name : {"OCLGRIND_BUILD_OPTIONS", "OCLGRIND_DATA_RACES", "OCLGRIND_INST_COUNTS",
                           "OCLGRIND_INTERACTIVE", "OCLGRIND_NUM_THREADS", "OCLGRIND_PLUGINS",
                           "OCLGRIND_QUICK", "OCLGRIND_UNINITIALIZED", "OCLGRIND_DUMP_SPIR"}) {
    os::set_environment_variable(name, nullptr);
  }
  os::set_environment_variable("OCLGRIND_LOG", "/dev/null");
}

void simulate() {
  fix_settings();
  const Job job = receive_job();
  oclgrind::Context context;
  send(Started{});
  const Compiled compiled = compile(context, job);
  send(compiled.build);
  if (!compiled.program) {
    return;
  }

  Simulation simulation(context, *compiled.program, job);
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
    send(std::move(outcome));
  }
}

}  // namespace
}  // namespace gpulab::simulator

int main() { gpulab::serve(gpulab::simulator::simulate); }
