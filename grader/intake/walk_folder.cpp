#include <fcntl.h>

#include <algorithm>
#include <array>
#include "base/os/descriptor.hpp"
#include "grader/intake/entries.hpp"

namespace gpulab {
namespace {

void read_plain_file(const os::Path& path, const std::string& shown_as, const ByteSink& sink) {
  constexpr std::size_t piece_bytes = 65536;
  const os::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW),
                            "cannot read " + shown_as);
  std::string piece;
  do {
    piece = os::read_up_to(file.number(), piece_bytes);
  } while (!piece.empty() && sink(piece));
}

void walk_listed(const std::vector<os::Path>& listed, const std::string& within,
                 const os::Path& skipped, const EntryVisitor& visit,
                 const std::string& name_encoding) {
  namespace fs = std::filesystem;
  for (const os::Path& path : listed) {
    const std::string relative = within + path.filename().string();
    Entry entry{.path = parse_entry_path(relative, name_encoding)};
    std::error_code ignored;
    const fs::file_status status = fs::symlink_status(path, ignored);
    if (fs::is_directory(status) || (within.empty() && fs::is_directory(path, ignored))) {
      entry.kind = Entry::Kind::folder;
      if (fs::equivalent(path, skipped, ignored) || is_output_folder(path) || !visit(entry)) {
        continue;
      }
      std::vector<os::Path> content;
      try {
        content = os::list_folder(path);
      } catch (const std::system_error& error) {
        entry.fault = "cannot be read: " + error.code().message();
        visit(entry);
      }
      walk_listed(content, relative + "/", skipped, visit, name_encoding);
      continue;
    }
    entry.kind = fs::is_regular_file(status) ? Entry::Kind::file : Entry::Kind::link;
    entry.fault = fs::exists(status) ? "" : "cannot be read";
    entry.read = [&](const std::string& shown_as, const ByteSink& sink) {
      read_plain_file(path, shown_as, sink);
    };
    visit(entry);
  }
}

}  // namespace

void walk_folder(const os::Path& folder, const os::Path& skipped, const EntryVisitor& visit,
                 const std::string& name_encoding) {
  walk_listed(os::list_folder(folder), "", skipped, visit, name_encoding);
}

bool is_output_folder(const os::Path& folder) {
  return std::ranges::all_of(std::array{"results.json", "intake.txt", "feedback"},
                             [&](const char* name) {
                               std::error_code ignored;
                               return std::filesystem::exists(folder / name, ignored);
                             });
}

}  // namespace gpulab
