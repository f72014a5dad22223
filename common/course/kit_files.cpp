#include "course/kit_files.hpp"

#include <fnmatch.h>

#include "base/text/text.hpp"

namespace gpulab {

std::vector<os::Path> kit_sources(const os::Path& root, const os::Path& folder) {
  std::string source_names;
  std::string skipped_names;
#include "course/kit_files.inc"
  std::vector<os::Path> sources;
  for (const os::Path& path : os::list_folder(root / folder)) {
    const auto is_among = [name = path.filename()](const std::string& patterns) {
      const std::string any = "@(" + replace_all(patterns, " ", "|") + ")";
      return fnmatch(any.c_str(), name.c_str(), FNM_EXTMATCH) == 0;
    };
    if (!is_among(skipped_names) && is_directory(std::filesystem::symlink_status(path))) {
      const std::vector<os::Path> inner = kit_sources(root, folder / path.filename());
      sources.insert(sources.end(), inner.begin(), inner.end());
    } else if (!is_among(skipped_names) && is_among(source_names) && is_regular_file(path)) {
      sources.push_back(folder / path.filename());
    }
  }
  return sources;
}

}  // namespace gpulab
