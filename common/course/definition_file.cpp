#include "course/definition_file.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <array>

namespace gpulab {

std::optional<DefinitionFile> DefinitionFile::at(const os::Path& path) {
  constexpr const char* pattern = "labs/[0-9][0-9]-+([a-z0-9-])/definition/[a-z]*([a-z0-9_]).*";
  if (fnmatch(pattern, path.c_str(), FNM_EXTMATCH | FNM_PATHNAME) != 0) {
    return std::nullopt;
  }
  const std::string file = path.filename();
  for (const Origin origin : {Origin::built_in, Origin::source, Origin::sealed}) {
    DefinitionFile found{path.parent_path().parent_path().filename(),
                         file.substr(0, file.find('.')), origin};
    if (found.path() == path) {
      return found;
    }
  }
  return std::nullopt;
}

std::string DefinitionFile::path() const {
  constexpr std::array extensions{"cpp", "own.cpp", "so"};
  return fmt::format("labs/{}/definition/{}.{}", lab, name,
                     extensions.at(static_cast<std::size_t>(origin)));
}

std::vector<DefinitionFile> definitions_in(const os::Path& tree) {
  std::vector<DefinitionFile> files;
  for (const os::Path& lab : os::list_folder(tree / "labs")) {
    for (const os::Path& path : os::list_folder(lab / "definition")) {
      if (auto file =
              DefinitionFile::at("labs" / lab.filename() / "definition" / path.filename())) {
        files.push_back(std::move(*file));
      }
    }
  }
  return files;
}

}  // namespace gpulab
