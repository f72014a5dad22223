#pragma once

#include "judge/comparison.hpp"
#include "judge/evidence.hpp"

namespace gpulab {

struct OutputCause {
  /// Empty if no cause is known.
  std::string text;
  /// The line to blame, or 0.
  int line = 0;
};

/// A known trap that explains all these failures of one buffer. Where the trap lies in the code,
/// the code must have it and the wrong values must fit it.
OutputCause name_cause(const Evidence& evidence, const std::vector<Comparison>& failures);

}  // namespace gpulab
