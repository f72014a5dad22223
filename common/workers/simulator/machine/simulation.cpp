#include "workers/simulator/machine/simulation.hpp"

#include <algorithm>
#include <stdexcept>

#include "workers/simulator/machine/launch.hpp"

namespace gpulab::simulator {
namespace {

constexpr std::size_t largest_group = 4096;

/// What one of an exercise's launches leaves unwritten is that launch's fault, and shows as a wrong
/// output. Nothing is expected of a student's own scratch, so there the read is the only sign.
void mark_unset_buffers(const Plan& plan, std::size_t step, std::vector<Storage>& buffers) {
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    Storage& storage = buffers[index];
    if (plan.buffers[index].poisoned && first_step_using(plan, {index}) == step) {
      storage.states.assign(storage.bytes.size(), ByteState::never_written);
    } else if (!plan.keeps_cells_unset) {
      storage.states = {};
    }
  }
}

/// Over ten times what the heaviest solution needs, and still a matter of seconds.
std::int64_t steps_for(const Plan& plan, History history) {
  constexpr std::size_t for_any_run = 600'000'000;
  constexpr std::size_t for_each_item = 2'000;
  constexpr std::size_t for_each_byte = 100;
  constexpr std::size_t most = 1'200'000'000;
  constexpr std::array<std::size_t, 3> divisors{1, 3, 12};
  std::size_t steps = for_any_run;
  for (const Step& step : plan.steps) {
    steps += for_each_item * std::min(volume(step.range.global), most);
  }
  for (const Buffer& buffer : plan.buffers) {
    steps += for_each_byte * buffer.bytes.size();
  }
  return static_cast<std::int64_t>(std::min(steps, most) /
                                   divisors.at(static_cast<std::size_t>(history)));
}

Simulated run_once(const Program& program, const Run& run, std::int64_t steps, bool reversed) {
  const Plan& plan = run.plan;
  std::vector<Storage> buffers;
  buffers.reserve(plan.buffers.size());
  for (const Buffer& buffer : plan.buffers) {
    buffers.push_back({buffer.bytes});
  }

  Outcome outcome;
  Allowance allowance{.steps = steps, .most_printed = reversed ? 0 : most_printed_bytes};
  for (std::size_t index = 0; index < plan.steps.size(); ++index) {
    const Step& step = plan.steps[index];
    if (step.kind == Step::Kind::exclusive_scan) {
      Bytes& target = buffers[step.arguments[1].buffer].bytes;
      target = exclusive_scan_bytes(buffers[step.arguments[0].buffer].bytes, target.size());
      continue;
    }
    if (volume(step.range.local) > largest_group) {
      throw std::runtime_error("the simulator runs groups of up to " +
                               std::to_string(largest_group));
    }
    mark_unset_buffers(plan, index, buffers);
    if (!Launch(program.at(step.kernel), run, index, buffers, reversed, allowance, outcome).run()) {
      break;
    }
  }

  for (std::size_t index = 0; index < buffers.size(); ++index) {
    Bytes& bytes = buffers[index].bytes;
    outcome.buffers.push_back(bytes == plan.buffers[index].bytes ? Bytes{} : std::move(bytes));
  }
  return {std::move(outcome), std::move(allowance.printed)};
}

}  // namespace

Simulated simulate(const Program& program, const Run& run, History history) {
  const std::int64_t steps = steps_for(run.plan, history);
  Simulated result = run_once(program, run, steps, false);
  Outcome& outcome = result.outcome;
  if (outcome.ordering_line != 0 && !shows_undefined_behaviour(outcome)) {
    Outcome reversed = run_once(program, {run.plan}, steps, true).outcome;
    if (!did_not_end(reversed) && reversed.buffers != outcome.buffers) {
      outcome.buffers_in_reverse = std::move(reversed.buffers);
    }
  }
  return result;
}

}  // namespace gpulab::simulator
