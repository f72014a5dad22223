#include "workers/simulator/machine/launch.hpp"

namespace gpulab::simulator {

Launch::Launch(const Kernel& kernel, const Run& run, std::size_t step,
               std::vector<Storage>& buffers, const Manner& manner, Allowance& allowance,
               Outcome& outcome)
    : kernel_(kernel),
      range_(run.plan.steps[step].range),
      allowance_(allowance),
      outcome_(outcome),
      regions_(kernel, run.plan, run.plan.steps[step], buffers),
      faults_(kernel, range_, step, outcome.faults),
      analyses_(kernel, run, step, faults_, outcome),
      memory_(kernel, regions_, analyses_, faults_),
      copies_(memory_, regions_, analyses_, faults_, static_cast<uint>(volume(range_.local))),
      inputs_(kernel, run.plan.steps[step], regions_, manner.is_reversed()),
      barriers_(kernel, groups_for(static_cast<uint>(volume(range_.local)), warp_size)),
      as_one_warp_(manner.order == Order::as_one_warp),
      one_by_one_(manner.order >= Order::one_by_one),
      witness_(manner.witness) {
  if (witness_ != nullptr) {
    copies_.witness = witness_;
    witness_->begin_launch(kernel, step, regions_);
  }
  memory_.stray_value = manner.stray_value;
  const auto items = static_cast<uint>(volume(range_.local));
  for (uint first = 0; first < items; first += warp_size) {
    inputs_.begin_launch(warps_.emplace_back(kernel, first, items));
    watches_.emplace_back(kernel);
  }
  allowance.steps -= static_cast<std::int64_t>(4 * warps_.size() * kernel.slots.size());
}

bool Launch::run() {
  const std::size_t groups = volume(group_counts(range_));
  for (uint group = 0; group < groups && !stopped_; ++group) {
    run_group(group);
    if (allowance_.after_group) {
      allowance_.after_group(group + 1);
    }
  }
  analyses_.finish();
  if (witness_ != nullptr) {
    witness_->end_launch(outcome_);
  }
  for (const Region& region : regions_.all()) {
    if (region.store_line != 0) {
      outcome_.store_lines[region.object->variable.name] = region.store_line;
    }
  }
  if (memory_.ordering_line != 0) {
    outcome_.ordering_line = memory_.ordering_line;
  }
  return !stopped_;
}

template <bool Witnessed>
bool Launch::run_ops(Warp& warp) {
  const std::vector<Op>& ops = kernel_.blocks[warp.block].ops;
  std::byte* const file = warp.file();
  const Register* const registers = warp.registers;
  const LaneMask active = warp.active;
  const Op* const end = ops.data() + ops.size();
  for (const Op* op = ops.data() + warp.next_op; op != end; ++op) {
    if (op->compute != nullptr) {
      if (warp.doubts.any()) {
        follow_doubts(warp, *op, active);
      }
      const LaneMask undefined =
          active & op->compute({file, registers + op->first_operand}, active, op->detail);
      if (undefined != 0) {
        mark_undefined(warp, *op, undefined,
                       op->opcode == Opcode::divide ? Fault::Detail::division_by_zero
                                                    : Fault::Detail::conversion);
      }
    } else if (op->opcode != Opcode::yield) {
      execute(warp, *op);
    } else if (warps_.size() > 1 && !one_by_one_) {
      warp.next_op = static_cast<uint>(op - ops.data()) + 1;
      return false;
    }
    if constexpr (Witnessed) {
      witness_->ran(warp, *op, active);
    }
  }
  if constexpr (Witnessed) {
    witness_->leave_block(warp);
  }
  return true;
}

template bool Launch::run_ops<false>(Warp& warp);
template bool Launch::run_ops<true>(Warp& warp);

void Launch::execute(Warp& warp, const Op& op) {
  switch (op.opcode) {
    case Opcode::move:
      return move(warp, op, warp.active);
    case Opcode::load:
      return memory_.load(warp, op);
    case Opcode::store:
      return memory_.store(warp, op);
    case Opcode::copy:
      return memory_.copy(warp, op);
    case Opcode::fill:
      return memory_.fill(warp, op);
    case Opcode::atomic:
      return memory_.atomic(warp, op);
    case Opcode::subscript:
      return memory_.check_subscript(warp, op);
    case Opcode::image_read:
      return memory_.read_pixel(warp, op);
    case Opcode::image_write:
      return memory_.write_pixel(warp, op);
    case Opcode::fence:
      return analyses_.fence();
    case Opcode::async_copy:
      allowance_.steps -= static_cast<std::int64_t>(copies_.start(warp, op));
      return;
    case Opcode::print:
      return print(warp, op);
    case Opcode::assigned:
      return;
    default:
      break;
  }
  // Both kinds of value without a meaning are 0.
  const Register result = warp.result(op);
  warp.doubts.clear(result);
  for (const unsigned lane : Lanes{warp.active}) {
    warp.set(result, lane, kernel_.slots[result / slot_bytes], 0);
    if (op.opcode == Opcode::unset) {
      warp.doubts.mark(
          result, lane,
          {static_cast<std::uint16_t>(op.detail),
           static_cast<std::uint16_t>(warp.first_item + lane), 0, none, Fault::Detail::none});
    }
  }
  mark_undefined(warp, op, warp.active, Fault::Detail::constant);
}

void Launch::print(Warp& warp, const Op& op) {
  const Print& call = kernel_.prints[op.detail];
  std::string& printed = allowance_.printed;
  for (const unsigned lane : Lanes{warp.active}) {
    if (printed.size() >= allowance_.most_printed) {
      return;
    }
    std::vector<std::uint64_t> values;
    for (uint position = 0; position < op.arguments; ++position) {
      const Register place = warp.argument(op, position);
      values.push_back(warp.get(place, lane, kernel_.slots[place / slot_bytes]));
    }
    const std::string text = print_text(call.format, call.arguments, values);
    printed += text;
    // Formatting takes time even where it gives no text.
    allowance_.most_printed -= text.empty() ? 1 : 0;
  }
}

}  // namespace gpulab::simulator
