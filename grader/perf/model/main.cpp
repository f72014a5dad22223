// Holds the cost model against a real device: prints a Markdown table with each kernel's modelled
// costs on a small case beside its measured time on a large one. docs/cost-model.md has the
// results. Its arguments are exercises, all by default, and --small to time the small case too.

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "check/kinds.hpp"
#include "course/course.hpp"
#include "judge/agreement.hpp"
#include "run/machine.hpp"
#include "run/workers.hpp"

namespace gpulab {
namespace {

struct Contest {
  std::string title;
  std::string exercise;
  Case modelled;
  Case timed;
  std::vector<Metric> metrics;
  /// From solutions/.
  std::vector<std::string> files;
};

std::vector<Contest> contests() {
  const auto histogram = [](const char* title, Data data) {
    return Contest{title,
                   "histogram",
                   {.n = 2048, .group = 256, .data = data},
                   {.n = 1U << 26U, .group = 256, .data = data},
                   {Metric::global_atomics, Metric::local_atomics, Metric::span},
                   {"04-gather-scatter/histogram.cl", "steps/histogram.local-bins.cl"}};
  };
  return {
      {"Transpose",
       "transpose",
       {.n = 64, .height = 32, .data = Data::random},
       {.n = 8192, .height = 4096, .data = Data::random},
       {Metric::sectors, Metric::bank_passes},
       {"05-memory/wrong/transpose.no-tile.cl", "05-memory/wrong/transpose.unpadded-tile.cl",
        "05-memory/transpose.cl"}},
      {"Matrix product",
       "matmul",
       {.n = 16, .height = 32, .depth = 48, .data = Data::random},
       {.n = 1024, .height = 2048, .depth = 1024, .data = Data::random},
       {Metric::global_reads, Metric::sectors, Metric::bank_passes},
       {"05-memory/wrong/matmul.no-tiles.cl", "05-memory/matmul.cl"}},
      {"Sum",
       "reduce_sum",
       {.n = 256, .group = 256, .data = Data::random},
       {.n = 1U << 25U, .group = 256, .data = Data::random},
       {Metric::span, Metric::bank_passes, Metric::instructions},
       {"07-reduce/wrong/reduce_sum.one-item-sums.cl",
        "07-reduce/wrong/reduce_sum.modulo-addressing.cl",
        "07-reduce/wrong/reduce_sum.strided-addressing.cl", "07-reduce/reduce_sum.cl"}},
      histogram("Histogram of random bytes", Data::random),
      histogram("Histogram of nearly equal bytes", Data::repeated),
  };
}

/// Throws unless every run is sound and right.
std::vector<Outcome> verified(const Kind& kind, Observation&& seen, const Job& job,
                              const Trial& trial) {
  std::vector<Outcome> outcomes;
  for (auto& [run, outcome] : seen.outcomes) {
    if (const RunVerdict run = verdict_on_run(kind, trial, outcome); run.right && !run.harms) {
      outcomes.push_back(std::move(outcome));
    }
  }
  if (outcomes.size() != job.runs.size()) {
    throw std::runtime_error("a kernel fails, so its time would mean nothing. " + seen.reason);
  }
  return outcomes;
}

double median_milliseconds(const Kind& kind, Job job, const Trial& trial) {
  constexpr std::size_t repeats = 5;
  job.runs.assign(repeats, {trial.plan()});
  const os::ProcessLimits roomy{.cpu_seconds = 600, .resident_bytes = std::size_t{16} << 30U};
  std::vector<std::uint64_t> times;
  for (const Outcome& outcome : verified(kind, run_on_device(job, roomy), job, trial)) {
    times.push_back(outcome.nanoseconds);
  }
  std::sort(times.begin(), times.end());
  return static_cast<double>(times[repeats / 2]) / 1e6;
}

void hold(const Contest& contest, const Course& course, const DeviceInfo& device) {
  const Exercise& exercise = course.select_one(contest.exercise);
  const std::unique_ptr<const Kind> kind = kind_of(exercise);
  const Trial modelled = kind->prepare(contest.modelled);
  const Trial timed = kind->prepare(contest.timed);
  fmt::print("\n{}: modelled with {}, timed with {}.\n\n| Kernel |", contest.title,
             kind->describe_launch(modelled, 0), kind->describe_launch(timed, 0));
  std::string rule = "|---|";
  for (const Metric metric : contest.metrics) {
    fmt::print(" {} |", text_of(metric).unit);
    rule += "--:|";
  }
  fmt::print(" ms |\n{}--:|\n", rule);

  for (const std::string& file : contest.files) {
    const os::Path path = course.root() / "solutions" / file;
    const Job job{course.load(path).program,
                  kind->signatures(),
                  {{.plan = modelled.plan(), .measured = true}},
                  device.index};
    const Costs costs =
        verified(*kind, run_on_simulator(job, WorkerLimits{}.simulator), job, modelled)
            .front()
            .costs;
    fmt::print("| `{}` |", path.filename().string());
    for (const Metric metric : contest.metrics) {
      fmt::print(" {} |", total(costs, metric));
    }
    fmt::print(" {:.3f} |\n", median_milliseconds(*kind, job, timed));
  }
}

std::vector<Contest> chosen_contests(const Course& course, std::set<std::string> words) {
  const bool small = words.erase("--small") > 0;
  const Selection selection = course.select({words.begin(), words.end()});
  std::vector<Contest> chosen;
  for (Contest& contest : contests()) {
    // A file that has moved should show at once, and whichever contests are held.
    for (const std::string& file : contest.files) {
      os::read_file(course.root() / "solutions" / file);
    }
    if (std::ranges::count(selection, course.find(contest.exercise)) > 0) {
      contest.timed = small ? contest.modelled : contest.timed;
      chosen.push_back(contest);
    }
  }
  return chosen;
}

}  // namespace
}  // namespace gpulab

int main(int count, char** arguments) {
  try {
    const gpulab::Course course = gpulab::Course::built_in();
    const auto contests = gpulab::chosen_contests(course, {arguments + 1, arguments + count});
    const gpulab::DeviceInfo device = gpulab::open_device("");
    fmt::print("Timed on {}.\n", device.name);
    for (const gpulab::Contest& contest : contests) {
      gpulab::hold(contest, course, device);
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
