#include "grader/deploy/handout/program_archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <map>
#include <memory>
#include <stdexcept>

#include "course/kit_files.hpp"

namespace gpulab {
namespace {

constexpr const char* how_to_make = "Make it with grader/deploy/archive/make-archive.";

struct PackedKit {
  /// Empty unless the archive is whole, and holds the program.
  std::string top;
  /// By path from the kit's top.
  std::map<std::string, std::string> sources;
};

PackedKit packed_kit(const std::string& bytes) {
  constexpr la_int64_t largest_source = 1 << 20U;
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  archive_read_support_filter_gzip(reader.get());
  archive_read_support_format_tar(reader.get());
  PackedKit kit;
  archive_entry* entry = nullptr;
  int outcome = archive_read_open_memory(reader.get(), bytes.data(), bytes.size());
  while (outcome == ARCHIVE_OK &&
         (outcome = archive_read_next_header(reader.get(), &entry)) == ARCHIVE_OK) {
    const std::string path = archive_entry_pathname(entry);
    const std::string top = path.substr(0, path.find('/'));
    const std::string in_kit = top + "/share/gpulab/";
    if (path == top + "/libexec/gpulab/gpulab") {
      kit.top = top;
    } else if (path.starts_with(in_kit) && archive_entry_size(entry) <= largest_source) {
      std::string& text = kit.sources[path.substr(in_kit.size())];
      text.resize(static_cast<std::size_t>(archive_entry_size(entry)));
      archive_read_data(reader.get(), text.data(), text.size());
    }
  }
  return outcome == ARCHIVE_EOF ? kit : PackedKit{};
}

}  // namespace

bool is_program_archive(const std::string& path_in_tree) {
  return path_in_tree.starts_with("gpulab-") && path_in_tree.ends_with(".tar.gz");
}

ProgramArchive read_program_archive(const Course& course, const os::Path& file) {
  constexpr std::size_t most_bytes = std::size_t{500} << 20U;
  ProgramArchive packed{{}, os::read_file(file, most_bytes)};
  PackedKit kit = packed_kit(packed.bytes);
  packed.name = kit.top + ".tar.gz";
  if (!is_program_archive(packed.name)) {
    throw std::runtime_error(
        fmt::format("{} is not a whole archive of gpulab\n{}", file.string(), how_to_make));
  }
  std::vector<os::Path> sources = kit_sources(course.root(), "common");
  for (const Exercise& exercise : course.exercises()) {
    if (exercise.origin == Origin::built_in) {
      sources.push_back(course.definition_path(exercise).lexically_relative(course.root()));
    }
  }
  for (const os::Path& source : sources) {
    if (kit.sources[source] != os::read_file(course.root() / source)) {
      throw std::runtime_error(fmt::format("{} is from another version of the kit: {} differs\n{}",
                                           file.string(), source.string(), how_to_make));
    }
  }
  return packed;
}

}  // namespace gpulab
