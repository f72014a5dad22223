#include <fmt/core.h>
#include <sys/resource.h>

#include <functional>

#include "base/os/system.hpp"
#include "check/kinds.hpp"
#include "grader/perf/kit/benchmarks.hpp"
#include "grader/perf/kit/stopwatch.hpp"
#include "protocol/wire.hpp"
#include "run/workers.hpp"

namespace gpulab {
namespace {

rusage usage_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return usage;
}

/// The processor time of the programs that `work` runs.
double processor_seconds(const std::function<void()>& work) {
  const auto so_far = [] {
    const rusage usage = usage_of_children();
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
  };
  const double before = so_far();
  work();
  return so_far() - before;
}

std::size_t items_in(const Plan& plan) { return volume(plan.steps.front().range.global); }

/// For one run with every analysis on, without the worker's start and the compiler.
double simulated_seconds(Job job, const Plan& plan, std::size_t repeats) {
  const auto run = [&] {
    if (run_on_simulator(job, WorkerLimits{}.simulator).outcomes.size() != job.runs.size()) {
      throw std::runtime_error("a run failed, so its time would mean nothing");
    }
  };
  const double start = processor_seconds(run);
  job.runs.assign(repeats, {.plan = plan, .measured = true});
  return (processor_seconds(run) - start) / static_cast<double>(repeats);
}

/// The same for a bare launch under another simulator's command.
double peer_seconds(const std::string& peer, const std::string& source, const Plan& plan,
                    const Plan& smallest) {
  const auto launch = [&](const Plan& launched) {
    return processor_seconds([&] {
      measure({"sh", "-c", peer + " \"$0\"", beside_program("bare-launch")}, 0,
              encode(Job{source, {}, {{launched}}}));
    });
  };
  return launch(plan) - launch(smallest);
}

}  // namespace

void time_simulation(const Course& course, const Selection& selection) {
  constexpr std::size_t most_items_of_medium = 10'000;
  const std::string peer = os::environment_variable("GPULAB_PEER");
  fmt::print("| Exercise | Work-items | ms | Work-items | ms |{}\n|---|--:|--:|--:|--:|{}\n",
             peer.empty() ? "" : " Peer on the first, ms | Ratio |",
             peer.empty() ? "" : "--:|--:|");
  for (const Exercise* exercise : kernel_exercises(selection)) {
    const CaseSet set = kind_of(*exercise)->cases(default_seed);
    const Plan& smallest = set.cases.front().trial.plan();
    const Plan& largest = set.cases.back().trial.plan();
    const Plan* medium = &smallest;
    for (const PreparedCase& prepared : set.cases) {
      medium =
          items_in(prepared.trial.plan()) <= most_items_of_medium ? &prepared.trial.plan() : medium;
    }
    const Job job{
        course.load(course.solution_path(*exercise)).program, kind_of(*exercise)->signatures(), {}};
    const double seconds = simulated_seconds(job, *medium, 60);
    fmt::print("| {} | {} | {:.1f} | {} | {:.0f} |", exercise->name, items_in(*medium),
               1e3 * seconds, items_in(largest), 1e3 * simulated_seconds(job, largest, 2));
    if (!peer.empty()) {
      const double others = peer_seconds(peer, job.source, *medium, smallest);
      fmt::print(" {:.0f} | {:.0f} |", 1e3 * others, others / seconds);
    }
    fmt::print("\n");
  }
  fmt::print("\nThe largest worker took {} MiB.\n", usage_of_children().ru_maxrss / 1024);
}

}  // namespace gpulab
