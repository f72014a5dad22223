#pragma once

#include "base/markup/html.hpp"
#include "check/kind/explanation.hpp"

// The parts of the page. One that has nothing to say is empty.

namespace gpulab {

/// The files of assets/, which the build puts into the program.
html::Assets explain_assets();

/// The values at each barrier and the steps of each work-item, in the failing case if there is one.
Markup inside_section(const Explanation& explanation);
Markup accesses_section(const Explanation& explanation);
/// For a host exercise: the graph of its commands, and their timeline.
Markup commands_section(const Explanation& explanation);
Markup pictures_section(const Explanation& explanation);
Markup costs_section(const Explanation& explanation);
/// One request of each access, and one warp at each branch where it parts.
Markup warps_section(const Explanation& explanation);

}  // namespace gpulab
