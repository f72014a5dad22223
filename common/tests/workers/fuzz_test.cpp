// Generated kernels must give on the simulator what they give on the CPU's driver, and no fault.
// GPULAB_FUZZ_SEED and GPULAB_FUZZ_COUNT give another first seed and another number of kernels.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <span>

#include "base/os/system.hpp"
#include "run/machine.hpp"
#include "run/workers.hpp"
#include "tests/support/fuzz_kernel.hpp"
#include "tests/support/jobs.hpp"

namespace gpulab::test {
namespace {

std::uint64_t fuzz_setting(const char* variable, std::uint64_t usual) {
  const std::string text = os::environment_variable(variable);
  return text.empty() ? usual : std::stoull(text);
}

Job job_for_generated(std::span<const fuzz::Kernel> kernels, std::size_t device) {
  Job job;
  job.device = device;
  // The optimiser would more than double the time that the driver takes.
  job.optimised = false;
  for (const fuzz::Kernel& kernel : kernels) {
    job.source += kernel.source;
    // Counting costs takes other paths through the simulator.
    job.runs.push_back(
        {.plan = kernel.plan, .batch = job.runs.size(), .measured = job.runs.size() % 2 == 0});
  }
  return wanting_its_kernels(job, {fuzz::Kernel::table});
}

/// Now and then PoCL's compiler crashes on a kernel, which must not cost the kernels after it.
Observation run_past_crashes(Job job) {
  Observation all;
  for (std::size_t done = 0; !job.runs.empty();) {
    // A whole program needs more time than a device usually gets.
    Observation part = run_on_device(job, WorkerLimits{}.simulator);
    for (auto& [run, outcome] : part.outcomes) {
      all.outcomes[done + run] = std::move(outcome);
    }
    const std::size_t tried = std::min(part.outcomes.size() + 1, job.runs.size());
    job.runs.erase(job.runs.begin(), job.runs.begin() + static_cast<std::ptrdiff_t>(tried));
    done += tried;
  }
  return all;
}

std::string why_not_run(const Observation& seen) {
  std::string reason = seen.reason;
  if (seen.build) {
    reason += seen.build->succeeded ? "" : seen.build->log;
    for (const Feature& feature : seen.build->features) {
      reason += prevents_running(feature)
                    ? fmt::format(" It refuses line {}. {}", feature.line, feature.name)
                    : "";
    }
  }
  return reason;
}

std::string first_difference(const Plan& plan, const std::vector<Bytes>& simulated,
                             const std::vector<Bytes>& wanted) {
  for (std::size_t buffer = 0; buffer < fuzz::Kernel::outputs; ++buffer) {
    const Bytes& initial = plan.buffers[buffer].bytes;
    const Bytes& ours = simulated.at(buffer).empty() ? initial : simulated[buffer];
    const Bytes& theirs = wanted.at(buffer).empty() ? initial : wanted[buffer];
    for (std::size_t cell = 0; cell < initial.size() / sizeof(uint); ++cell) {
      const double found = value_at(ours, Element::u32, cell);
      if (const double other = value_at(theirs, Element::u32, cell); found != other) {
        return fmt::format("Cell {} of buffer {} is {}, and on the device {}.", cell, buffer, found,
                           other);
      }
    }
  }
  return "";
}

/// What is wrong with one run, or nothing.
std::string fuzz_complaint(const Plan& plan, std::size_t run, const Observation& simulator,
                           const Observation& device) {
  if (!simulator.outcomes.contains(run)) {
    return "The simulator did not run it. " + why_not_run(simulator);
  }
  const Outcome& outcome = simulator.outcomes.at(run);
  if (!outcome.faults.empty()) {
    const Fault& fault = outcome.faults.front();
    return fmt::format("The simulator reports a fault of kind {} with `{}`, on lines {} and {}.",
                       static_cast<int>(fault.kind), fault.variable.name, fault.actor.line,
                       fault.other.line);
  }
  if (!device.outcomes.contains(run)) {
    return "The device did not run it. " + why_not_run(device);
  }
  const std::vector<Bytes>& wanted = device.outcomes.at(run).buffers;
  const std::string difference = first_difference(plan, outcome.buffers, wanted);
  return difference.empty() && !outcome.buffers_in_reverse.empty()
             ? first_difference(plan, outcome.buffers_in_reverse, wanted)
             : difference;
}

/// By itself, so that the lines are its own and another kernel's crash does not touch it. `device`
/// has the outcome from before, if there was one. PoCL gets some code with barriers wrong, so it is
/// asked again both with its optimiser and without.
void expect_agreement_alone(const fuzz::Kernel& kernel, Job job, const Observation& device) {
  const Observation simulator = run_on_simulator(job, WorkerLimits{}.simulator);
  const bool device_matters =
      simulator.outcomes.contains(0) && simulator.outcomes.at(0).faults.empty();
  std::string complaint = fuzz_complaint(kernel.plan, 0, simulator, device);
  for (const bool optimised : {true, false}) {
    if (!complaint.empty() && device_matters) {
      job.optimised = optimised;
      complaint =
          fuzz_complaint(kernel.plan, 0, simulator, run_on_device(job, WorkerLimits{}.device));
    }
  }
  const Range& range = kernel.plan.steps[0].range;
  EXPECT_EQ(complaint, "") << kernel.plan.steps[0].kernel << ", in groups of " << range.local[0]
                           << " x " << range.local[1] << " x " << range.local[2] << ":\n"
                           << kernel.source;
}

TEST(Fuzz, GeneratedKernelsAgreeWithTheDeviceAndAreNotAccused) {
  const std::uint64_t first = fuzz_setting("GPULAB_FUZZ_SEED", 1);
  const std::uint64_t end = first + fuzz_setting("GPULAB_FUZZ_COUNT", 12);
  ASSERT_LT(first, end);
  const std::size_t device = open_device("cpu").index;
  // The driver takes a second to start on a program, whatever is in it.
  constexpr std::uint64_t kernels_in_program = 12;
  for (std::uint64_t seed = first; seed < end;) {
    std::vector<fuzz::Kernel> kernels;
    while (seed < end && kernels.size() < kernels_in_program) {
      kernels.push_back(fuzz::generate_kernel(seed++));
    }
    const Job job = job_for_generated(kernels, device);
    const Observation simulator = run_on_simulator(job, WorkerLimits{}.simulator);
    const Observation on_device = run_past_crashes(job);
    EXPECT_EQ(simulator.outcomes.size(), kernels.size()) << why_not_run(simulator);
    for (std::size_t run = 0; run < kernels.size(); ++run) {
      if (!fuzz_complaint(kernels[run].plan, run, simulator, on_device).empty()) {
        Job alone = job_for_generated({&kernels[run], 1}, device);
        alone.runs[0].measured = job.runs[run].measured;
        Observation earlier;
        if (on_device.outcomes.contains(run)) {
          earlier.outcomes[0] = on_device.outcomes.at(run);
        }
        expect_agreement_alone(kernels[run], alone, earlier);
      }
    }
  }
}

TEST(Fuzz, ASeedFixesItsKernel) {
  EXPECT_EQ(fuzz::generate_kernel(5).source, fuzz::generate_kernel(5).source);
  EXPECT_NE(fuzz::generate_kernel(5).source.size(), fuzz::generate_kernel(6).source.size());
}

}  // namespace
}  // namespace gpulab::test
