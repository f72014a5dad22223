#include "simulator/machine/simulation.hpp"

#include <algorithm>

#include "simulator/machine/launch.hpp"

namespace gpulab::simulator {
namespace {

/// What one of an exercise's launches leaves unwritten is that launch's fault, and shows as a wrong
/// output. Nothing is expected of a student's own scratch, so there the read is the only sign.
void mark_unset_buffers(const Plan& plan, std::size_t step, std::vector<Storage>& buffers) {
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    Storage& storage = buffers[index];
    if (plan.buffers[index].poisoned && first_step_using(plan, {index}) == step) {
      storage.states.assign(storage.bytes.size(), ByteState::never_written);
    } else if (!plan.from_launch_code) {
      storage.states = {};
    }
  }
}

}  // namespace

Outcome Simulation::run(const Run& run) {
  Outcome outcome = run_once(run, false);
  if (outcome.ordering_line != 0 &&
      std::none_of(outcome.faults.begin(), outcome.faults.end(),
                   [](const Fault& fault) { return is_undefined_behaviour(fault.kind); })) {
    Outcome reversed = run_once({run.plan}, true);
    if (!did_not_end(reversed) && reversed.buffers != outcome.buffers) {
      outcome.buffers_in_reverse = std::move(reversed.buffers);
    }
  }
  has_stopped_a_run_ = has_stopped_a_run_ || did_not_end(outcome);
  return outcome;
}

/// Dozens of times what the solutions need, and still a matter of seconds. Once a run has been
/// stopped, the later ones are likely to be too, and get less.
std::int64_t Simulation::steps_for(const Plan& plan) const {
  constexpr std::size_t for_any_run = 400'000'000;
  constexpr std::size_t for_each_item = 2'000;
  constexpr std::size_t for_each_byte = 100;
  constexpr std::size_t most = 2'000'000'000;
  constexpr std::size_t after_a_stop = 8;
  std::size_t steps = for_any_run;
  for (const Step& step : plan.steps) {
    steps += for_each_item * std::min(volume(step.range.global), most);
  }
  for (const Buffer& buffer : plan.buffers) {
    steps += for_each_byte * buffer.bytes.size();
  }
  return static_cast<std::int64_t>(std::min(steps, most) / (has_stopped_a_run_ ? after_a_stop : 1));
}

Outcome Simulation::run_once(const Run& run, bool reversed) {
  const Plan& plan = run.plan;
  std::vector<Storage> buffers;
  buffers.reserve(plan.buffers.size());
  for (const Buffer& buffer : plan.buffers) {
    buffers.push_back({buffer.bytes});
  }

  Outcome outcome;
  Allowance allowance{.steps = steps_for(plan), .most_printed = reversed ? 0 : most_printed_};
  for (std::size_t index = 0; index < plan.steps.size(); ++index) {
    const Step& step = plan.steps[index];
    if (step.kind == Step::Kind::exclusive_scan) {
      Bytes& target = buffers[step.arguments[1].buffer].bytes;
      target = exclusive_scan_bytes(buffers[step.arguments[0].buffer].bytes, target.size());
      continue;
    }
    mark_unset_buffers(plan, index, buffers);
    if (!Launch(program_.at(step.kernel), run, index, buffers, reversed, allowance, outcome)
             .run()) {
      break;
    }
  }
  printed_ += allowance.printed;
  most_printed_ -= std::min(most_printed_, allowance.printed.size());

  for (std::size_t index = 0; index < buffers.size(); ++index) {
    Bytes& bytes = buffers[index].bytes;
    outcome.buffers.push_back(bytes == plan.buffers[index].bytes ? Bytes{} : std::move(bytes));
  }
  return outcome;
}

}  // namespace gpulab::simulator
