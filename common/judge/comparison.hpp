#pragma once

#include <optional>
#include <vector>

#include "exercise/trial.hpp"
#include "protocol/outcome.hpp"

namespace gpulab {

/// One buffer's final content beside what is expected of it.
class Comparison {
 public:
  Comparison(const Trial& trial, const Expectation& expectation, const Outcome& outcome);

  /// The same buffer after another run.
  [[nodiscard]] Comparison with(const Outcome& other) const {
    return {*trial_, *expectation_, other};
  }
  [[nodiscard]] const Trial& trial() const { return *trial_; }
  [[nodiscard]] BufferId buffer() const { return expectation_->buffer; }
  [[nodiscard]] Element element() const { return initial_->element; }
  [[nodiscard]] std::size_t size() const { return expectation_->values.size(); }
  [[nodiscard]] double expected(std::size_t cell) const { return expectation_->values[cell]; }
  [[nodiscard]] double allowed_error(std::size_t cell) const;
  [[nodiscard]] double actual(std::size_t cell) const;

  /// Whether the value in `cell` would be right for `place`.
  [[nodiscard]] bool would_fit(std::size_t cell, std::size_t place) const;
  [[nodiscard]] bool is_right(std::size_t cell) const { return would_fit(cell, cell); }
  /// Whether the cell holds what it held before the first launch.
  [[nodiscard]] bool is_untouched(std::size_t cell) const;
  [[nodiscard]] bool is_poison(std::size_t cell) const {
    return initial_->poisoned && is_untouched(cell);
  }
  [[nodiscard]] const std::vector<std::size_t>& wrong_cells() const { return wrong_cells_; }

 private:
  template <class T>
  void find_wrong_cells();

  const Trial* trial_;
  const Expectation* expectation_;
  const Buffer* initial_;
  const Bytes* final_;
  std::vector<std::size_t> wrong_cells_;
};

/// Nothing if the outputs are right. Else the first buffer that went wrong on the way to them.
std::optional<Comparison> first_mismatch(const Trial& trial, const Outcome& outcome);

}  // namespace gpulab
