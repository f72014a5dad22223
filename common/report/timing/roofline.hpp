#pragma once

#include "base/markup/html.hpp"
#include "report/timing/report.hpp"

namespace gpulab::bench {

/// The CSS class that gives an entry its colour.
std::string series_of(const Contest& contest, const Entry& entry);

/// An SVG plot of the timed entries under the roofs. The contest must have counted operations.
Markup roofline_plot(const Contest& contest, const Roofs& roofs);

}  // namespace gpulab::bench
