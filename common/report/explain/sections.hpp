#pragma once

#include "base/markup/html.hpp"
#include "check/kind/explanation.hpp"

// The parts of the page, as HTML. One that has nothing to say is empty.

namespace gpulab {

/// The files of assets/, which the build puts into the program.
html::Assets explain_assets();

/// The title and the points.
std::string page_header(const Explanation& explanation);
std::string findings_section(const Explanation& explanation);
std::string accesses_section(const Explanation& explanation);
/// For a host exercise: the graph of its commands, and their timeline.
std::string commands_section(const Explanation& explanation);
std::string pictures_section(const Explanation& explanation);
std::string costs_section(const Explanation& explanation);

}  // namespace gpulab
