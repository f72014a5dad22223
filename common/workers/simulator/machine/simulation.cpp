#include "workers/simulator/machine/simulation.hpp"

#include <algorithm>
#include <stdexcept>

#include "workers/simulator/machine/launch.hpp"

namespace gpulab::simulator {
namespace {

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
  constexpr std::array<std::size_t, 4> divisors{1, 3, 12, 100};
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

/// Enough for a witness to see a launch get into its endless loop, even in its last group.
std::int64_t steps_for_the_start(const Step& launch) {
  constexpr std::size_t most_items = 1'000'000;
  return static_cast<std::int64_t>(2'000'000 +
                                   100 * std::min(volume(launch.range.global), most_items));
}

Simulated run_once(const Program& program, const Run& run, std::int64_t steps,
                   const Manner& manner) {
  const Plan& plan = run.plan;
  std::vector<Storage> buffers;
  buffers.reserve(plan.buffers.size());
  for (const Buffer& buffer : plan.buffers) {
    buffers.push_back({buffer.bytes});
  }

  Outcome outcome;
  Allowance allowance{.steps = steps, .most_printed = most_printed_bytes};
  for (std::size_t index = 0; index < plan.steps.size(); ++index) {
    const Step& step = plan.steps[index];
    if (step.kind == Step::Kind::exclusive_scan) {
      Bytes& target = buffers[step.arguments[1].buffer].bytes;
      target = exclusive_scan_bytes(buffers[step.arguments[0].buffer].bytes, target.size());
      if (manner.witness != nullptr) {
        manner.witness->scanned_on_host(index, target);
      }
      continue;
    }
    if (volume(step.range.local) > largest_simulated_group) {
      throw std::runtime_error("the simulator runs groups of up to " +
                               std::to_string(largest_simulated_group));
    }
    if (index == run.following.endless_step) {
      allowance.steps = steps_for_the_start(step);
    }
    mark_unset_buffers(plan, index, buffers);
    if (!Launch(program.at(step.kernel), run, index, buffers, manner, allowance, outcome).run()) {
      break;
    }
  }

  for (std::size_t index = 0; index < buffers.size(); ++index) {
    Bytes& bytes = buffers[index].bytes;
    outcome.buffers.push_back(bytes == plan.buffers[index].bytes ? Bytes{} : std::move(bytes));
  }
  return {std::move(outcome), std::move(allowance.printed)};
}

/// Shows which outputs rest on a race or a stray read. One by one is slow, and the small cases
/// tell enough.
void vary_the_undefined(const Program& program, const Plan& plan, Outcome& outcome) {
  constexpr std::size_t most_items = 4096;
  constexpr std::int64_t steps = 12'000'000;
  if (did_not_end(outcome) || std::ranges::any_of(plan.steps, [](const Step& step) {
        return volume(step.range.global) > most_items;
      })) {
    return;
  }
  if (std::ranges::any_of(outcome.faults, is_stray_read)) {
    // An ordinary value as a byte, an integer and a float.
    Outcome other = run_once(program, {plan}, steps, {.stray_value = 0x4747474747474747}).outcome;
    outcome.buffers_with_other_strays = did_not_end(other) ? std::vector<Bytes>{} : other.buffers;
  }
  if (!has_fault(outcome, Fault::Kind::race)) {
    return;
  }
  for (const Order order : {Order::in_step_reversed, Order::as_one_warp, Order::one_by_one,
                            Order::one_by_one_reversed}) {
    Outcome other = run_once(program, {plan}, steps, {order}).outcome;
    if (did_not_end(other)) {
      return outcome.buffers_in_other_orders.clear();
    }
    outcome.buffers_in_other_orders.push_back(std::move(other.buffers));
  }
}

}  // namespace

Outcome simulate_with(Witness& witness, const Program& program, const Run& run) {
  // The notes on assignments take steps too, and must not stop a run that ends without them.
  return run_once(program, run, 4 * steps_for(run.plan, History::sound), {.witness = &witness})
      .outcome;
}

Simulated simulate(const Program& program, const Run& run, History history) {
  const std::int64_t steps = steps_for(run.plan, history);
  Simulated result = run_once(program, run, steps, {});
  Outcome& outcome = result.outcome;
  if (outcome.ordering_line != 0 && !shows_undefined_behaviour(outcome)) {
    Outcome reversed = run_once(program, {run.plan}, steps, {Order::in_step_reversed}).outcome;
    if (!did_not_end(reversed) && reversed.buffers != outcome.buffers) {
      outcome.buffers_in_reverse = std::move(reversed.buffers);
    }
  }
  outcome.cut_short = history == History::serial && did_not_end(outcome) &&
                      outcome.faults.back().detail == Fault::Detail::too_long;
  vary_the_undefined(program, run.plan, outcome);
  return result;
}

}  // namespace gpulab::simulator
