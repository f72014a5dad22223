#pragma once

#include "judge/comparison.hpp"

// What the wrong values of one case look like. Each is a mark that some trap leaves.
namespace gpulab::symptom {

/// Within a stencil's reach of the top or the left, or in 1-D of the start of a group.
bool near_low_border(const Comparison& failure);
bool near_any_border(const Comparison& failure);
/// An integer result, in a case with an integer that a float cannot hold.
bool has_long_integers(const Comparison& failure);
bool has_odd_size(const Comparison& failure);
bool has_nan_input(const Comparison& failure);
bool is_whole(const Comparison& failure);
bool is_8_bit(const Comparison& failure);
bool has_lanes(const Comparison& failure);
bool one_too_low(const Comparison& failure);
bool one_above_even(const Comparison& failure);
bool too_low(const Comparison& failure);
/// Only where a level should be 0 or 255.
bool only_at_limits(const Comparison& failure);
bool wrong_sign(const Comparison& failure);
/// A float should be negative, and is 0 or `FLT_MIN`.
bool zero_for_negative(const Comparison& failure);
bool first_lane_zero(const Comparison& failure);
/// Each result is too large, or too small, by the input in its own place.
bool own_value_added(const Comparison& failure);
bool own_value_missing(const Comparison& failure);
bool same_values_reordered(const Comparison& failure);
/// No cell from the size of a group on, or of a launch, has got a value, and the others are right.
bool stops_at_group_size(const Comparison& failure);
bool stops_at_launch_size(const Comparison& failure);
bool outgrows_narrow_index(const Comparison& failure);

}  // namespace gpulab::symptom
