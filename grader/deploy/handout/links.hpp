#pragma once

#include <functional>
#include <string>

#include "base/os/files.hpp"

namespace gpulab {

/// The Markdown of the file `page`, in which a link to a file that does not `exist` is reduced to
/// its words. Both paths start at the tree's top. Code is left alone.
std::string without_dead_links(const std::string& markdown, const os::Path& page,
                               const std::function<bool(const os::Path&)>& exists);

}  // namespace gpulab
