#pragma once

#include "check/kind/kind.hpp"

namespace gpulab {

/// A buffer that starts with data, or a number that a kernel is given.
struct InputSlot {
  /// As the stub has it.
  std::string name;
  Element element{};
  Bytes content{};
  /// `no_buffer` for a number, which is then this argument of this step.
  std::size_t buffer = no_buffer;
  std::size_t step = 0;
  std::size_t position = 0;
  /// The numbers in a row, or 0.
  std::size_t row_length = 0;

  [[nodiscard]] std::size_t count() const { return content.size() / size_of(element); }
  /// Such a number follows from the case's shape, and means nothing apart from the buffers.
  [[nodiscard]] bool is_size() const { return buffer == no_buffer && element == Element::u32; }
};

/// In the order of the launches. Of several with one name, only the first.
std::vector<InputSlot> input_slots(const Kind& kind, const Trial& trial);
const InputSlot* find_slot(const std::vector<InputSlot>& slots, const std::string& name);

/// Puts other content of the same size there. A number changes in each launch that has the same.
void refill(Plan& plan, const std::vector<KernelInfo>& kernels, const InputSlot& slot,
            const Bytes& content);

/// "in has 8 values, a has 2 rows of 3 values and n = 8".
std::string slots_text(const std::vector<InputSlot>& slots);

}  // namespace gpulab
