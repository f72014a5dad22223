#include "check/cases/input_slots.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "judge/naming.hpp"
#include "protocol/signature_match.hpp"

namespace gpulab {

std::vector<InputSlot> input_slots(const Kind& kind, const Trial& trial) {
  const std::vector<KernelInfo> kernels = kind.signatures();
  const Plan& plan = trial.plan();
  std::vector<InputSlot> slots;
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    const KernelInfo* kernel = find_kernel(kernels, plan.steps[step].kernel);
    for (std::size_t place = 0; kernel != nullptr && place < kernel->parameters.size(); ++place) {
      const Argument& argument = plan.steps[step].arguments[place];
      const Parameter& parameter = kernel->parameters[place];
      if (find_slot(slots, parameter.name) != nullptr) {
        continue;
      }
      if (argument.kind == Argument::Kind::value) {
        Bytes content = argument.value;
        // A vector of three is stored as one of four.
        content.resize(parameter.type.ends_with('3') ? content.size() / 4 * 3 : content.size());
        slots.push_back({parameter.name, argument.element, content, no_buffer, step, place});
      } else if (argument.kind == Argument::Kind::buffer &&
                 !plan.buffers[argument.buffer].poisoned &&
                 first_step_using(plan, {argument.buffer}) == step) {
        const Buffer& buffer = plan.buffers[argument.buffer];
        const Layout& layout = trial.layout({argument.buffer});
        slots.push_back({parameter.name, buffer.element, buffer.bytes, argument.buffer, step, place,
                         std::size_t{layout.width} * layout.lanes});
      }
    }
  }
  return slots;
}

const InputSlot* find_slot(const std::vector<InputSlot>& slots, const std::string& name) {
  const auto found = std::ranges::find(slots, name, &InputSlot::name);
  return found == slots.end() ? nullptr : &*found;
}

void refill(Plan& plan, const std::vector<KernelInfo>& kernels, const InputSlot& slot,
            const Bytes& content) {
  if (slot.buffer != no_buffer) {
    plan.buffers[slot.buffer].bytes = content;
    return;
  }
  const Bytes old = plan.steps[slot.step].arguments[slot.position].value;
  for (Step& step : plan.steps) {
    const KernelInfo* kernel = find_kernel(kernels, step.kernel);
    for (std::size_t place = 0; kernel != nullptr && place < step.arguments.size(); ++place) {
      if (kernel->parameters[place].name == slot.name && step.arguments[place].value == old) {
        std::ranges::copy(content, step.arguments[place].value.begin());
      }
    }
  }
}

std::string slots_text(const std::vector<InputSlot>& slots) {
  std::vector<std::string> parts;
  for (const InputSlot& slot : slots) {
    if (slot.buffer == no_buffer && slot.count() == 1) {
      parts.push_back(slot.name + " = " +
                      number_text(value_at(slot.content, slot.element, 0), slot.element));
    } else if (slot.row_length > 0) {
      parts.push_back(fmt::format("{} has {} of {}", slot.name,
                                  count_of(slot.count() / slot.row_length, "row"),
                                  count_of(slot.row_length, "value")));
    } else {
      parts.push_back(slot.name + " has " + count_of(slot.count(), "value"));
    }
  }
  return join_in_words(parts);
}

}  // namespace gpulab
