#pragma once

#include <cmath>
#include <cstddef>
#include <limits>

namespace gpulab {

/// A reference value in double precision, and how far from it a right answer may lie.
struct Estimate {
  double value = 0;
  double error = 0;
};

/// A cell that the exercise says nothing about.
constexpr Estimate anything{0, std::numeric_limits<double>::infinity()};

/// The error of `roundings` float operations on numbers no larger than `magnitude`. It allows for
/// devices that flush tiny numbers to zero.
double rounding_error(double magnitude, double roundings);

/// An 8-bit level whose exact value is `level`: rounding may land one level to either side.
Estimate pixel_level(double level);

/// A float sum with the bound that holds for every order of additions, fused or not.
class FloatSum {
 public:
  void add(double term) {
    total_ += term;
    magnitude_ += std::abs(term);
    ++terms_;
  }

  /// `roundings_per_term` counts the operations that made each term: 1 for a product.
  [[nodiscard]] Estimate estimate(double roundings_per_term = 1) const {
    return {total_, rounding_error(magnitude_, static_cast<double>(terms_) + roundings_per_term)};
  }

 private:
  double total_ = 0;
  double magnitude_ = 0;
  std::size_t terms_ = 0;
};

}  // namespace gpulab
