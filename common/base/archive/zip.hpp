#pragma once

#include <map>
#include <string>

namespace gpulab {

/// Contents by path.
using ZipFiles = std::map<std::string, std::string>;

/// The bytes of a zip file, with its names marked as UTF-8. A file that starts with "#!" is
/// executable. The same files give the same bytes.
std::string zip_of(const ZipFiles& files);

}  // namespace gpulab
