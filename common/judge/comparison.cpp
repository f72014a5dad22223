#include "judge/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace gpulab {

template <class T>
void Comparison::find_wrong_cells() {
  const std::uint8_t* bytes = final_->data();
  const double* values = expectation_->values.data();
  const double* errors = expectation_->errors.empty() ? nullptr : expectation_->errors.data();
  for (std::size_t cell = 0, count = size(); cell < count; ++cell) {
    T value{};
    std::memcpy(&value, bytes + cell * sizeof(T), sizeof(T));
    // This settles nearly every right cell. `is_right` also knows about NaNs and infinities.
    const bool is_close = std::abs(static_cast<double>(value) - values[cell]) <=
                          (errors == nullptr ? 0 : errors[cell]);
    if (!is_close && !is_right(cell)) {
      wrong_cells_.push_back(cell);
    }
  }
}

Comparison::Comparison(const Trial& trial, const Expectation& expectation, const Outcome& outcome)
    : trial_(&trial),
      expectation_(&expectation),
      initial_(&trial.plan().buffers.at(expectation.buffer.index)),
      final_(&initial_->bytes) {
  const std::size_t index = expectation.buffer.index;
  if (index < outcome.buffers.size() && outcome.buffers[index].size() == final_->size()) {
    final_ = &outcome.buffers[index];
  }
  // In the order of `Element`.
  constexpr std::array searches{
      &Comparison::find_wrong_cells<std::int8_t>,  &Comparison::find_wrong_cells<uchar>,
      &Comparison::find_wrong_cells<std::int16_t>, &Comparison::find_wrong_cells<ushort>,
      &Comparison::find_wrong_cells<std::int32_t>, &Comparison::find_wrong_cells<uint>,
      &Comparison::find_wrong_cells<float>};
  (this->*searches.at(static_cast<std::size_t>(element())))();
}

double Comparison::allowed_error(std::size_t cell) const {
  return expectation_->errors.empty() ? 0 : expectation_->errors[cell];
}

double Comparison::actual(std::size_t cell) const { return value_at(*final_, element(), cell); }

bool Comparison::would_fit(std::size_t cell, std::size_t place) const {
  const double value = actual(cell);
  if (value == expected(place) || std::isinf(allowed_error(place))) {
    return true;
  }
  if (std::isnan(expected(place))) {
    return std::isnan(value) && !is_poison(cell);
  }
  // Written so that a NaN fails it.
  return std::abs(value - expected(place)) <= allowed_error(place);
}

bool Comparison::is_untouched(std::size_t cell) const {
  const std::size_t bytes = size_of(element());
  return std::memcmp(&(*final_)[cell * bytes], &initial_->bytes[cell * bytes], bytes) == 0;
}

std::optional<Comparison> first_mismatch(const Trial& trial, const Outcome& outcome) {
  std::optional<Comparison> first;
  for (const Expectation& expectation : trial.expectations()) {
    const auto replaces = [&](const Expectation& other) {
      return other.buffer.index == expectation.buffer.index &&
             other.after_steps > expectation.after_steps;
    };
    if (expectation.advisory && std::ranges::any_of(trial.expectations(), replaces)) {
      continue;
    }
    Comparison comparison(trial, expectation, outcome);
    if (comparison.wrong_cells().empty()) {
      continue;
    }
    if (!first) {
      first = std::move(comparison);
    }
    if (!expectation.advisory) {
      return first;
    }
  }
  return std::nullopt;
}

}  // namespace gpulab
