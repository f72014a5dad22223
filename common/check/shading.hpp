#pragma once

#include "exercise/trial.hpp"
#include "protocol/outcome.hpp"

namespace gpulab {

/// The buffer of the trial's last `expect`, as the run left it. 8-bit grey and RGBA stay as they
/// are. Other numbers are shaded from dark to light over the range that was expected, by their
/// first lane; one that lies far outside it, or is no number, is bright green.
Image picture_of(const Trial& trial, const Outcome& outcome);

}  // namespace gpulab
