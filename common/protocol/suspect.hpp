#pragma once

#include <cstdint>
#include <string>

namespace gpulab {

/// Code that often causes a fault, and may as well be right. The judge speaks of it only where an
/// answer fails in a way that fits it.
struct Suspect {
  enum class Kind : std::uint8_t {
    /// A clamp or a test against 0 of an unsigned value that may have wrapped round.
    unsigned_below_zero,
    /// A clamp of `row * width + column` as a whole.
    clamped_index,
    /// An integer of 32 bits or more goes from memory into a float.
    integer_in_float,
    /// A quotient of integers goes on as a float.
    integer_quotient,
    /// A float becomes an integer with no word on rounding.
    dropped_fraction,
    /// `round`, or 0.5 added before the fraction is dropped.
    ties_away,
    /// A conversion to 8 bits without `_sat`.
    unsaturated,
    /// Bits are taken from a float's converted value.
    converted_bits,
    /// A variable of 8 or 16 bits takes a sum or a product.
    narrow_sum,
    /// A variable of 8 or 16 bits takes a global id, or counts a loop's rounds.
    narrow_counter,
    narrow_vector_arithmetic,
    signed_byte_index,
    signed_shift,
    sum_in_mask,
    compared_with_nan,
    /// The result of a comparison of vectors is used as a number.
    mask_as_number,
    mask_against_one,
    /// `any` or `all` decides an `if`.
    one_way_for_all_lanes,
    pointer_to_three_lanes,
    /// The only assignment to a local array, and in no loop.
    one_cell_each,
    /// A cell is read, changed and written back, with no look at another cell of its array. Its
    /// index is a function of the work-item's id.
    own_update,
    /// The same where the data choose the cell, or all work-items take the same one.
    shared_update,
    shared_float_update,
    fence,
    volatile_access,
    /// A local id or a stride is compared with the size of a warp.
    warp_test,
  };

  Kind kind{};
  int line = 0;
  /// The variable or the function concerned, if there is one.
  std::string name{};
  /// Where the innermost loop around it starts, or 0.
  int loop_line = 0;
  /// The kernel that it stands in. Empty in a helper function.
  std::string kernel{};
};

}  // namespace gpulab
