#pragma once

#include "course/course.hpp"

namespace gpulab {

/// The exercises of a selection whose definitions could not be loaded. A command that packs
/// exercises does its work without them, and then fails.
class Drafts {
 public:
  /// Takes them out of `selection`. Throws if nothing is left.
  explicit Drafts(Selection& selection);

  /// Throws if there are any. `product` is what they are missing from.
  void require_none(const std::string& product) const;

 private:
  Selection left_out_;
};

}  // namespace gpulab
