#pragma once

#include <vector>

#include "base/markup/html.hpp"
#include "course/source/source.hpp"

namespace gpulab {

/// The first `most` lines of a source as HTML, with keywords, numbers and comments marked.
std::vector<Markup> highlighted_lines(const Source& source, std::size_t most);

}  // namespace gpulab
