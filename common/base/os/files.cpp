#include "base/os/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>

#include "base/os/descriptor.hpp"

namespace gpulab::os {
namespace fs = std::filesystem;
namespace {

std::string unique_suffix() {
  static std::atomic<unsigned> counter;
  return "." + std::to_string(getpid()) + "-" + std::to_string(counter++) + ".tmp";
}

}  // namespace

std::string read_file(const Path& path, std::size_t most_bytes) {
  try {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC), "open");
    return read_up_to(file.number(), most_bytes);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot read " + path.string());
  }
}

void write_file(const Path& path, std::string_view content) {
  write_file_in_parts(path, [&](const TextSink& write) { write(content); });
}

void write_file_in_parts(const Path& path, const std::function<void(const TextSink&)>& produce) {
  const Path draft = path.string() + unique_suffix();
  try {
    fs::create_directories(fs::absolute(path).parent_path());
    // Renaming would replace a device such as /dev/stdout with a plain file.
    const bool special = fs::is_other(path) || fs::is_symlink(path);
    const Descriptor file(
        open((special ? path : draft).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666),
        "open");
    produce([&](std::string_view part) { write_all(file.number(), part); });
    if (!special) {
      fs::rename(draft, path);
    }
  } catch (const std::system_error& error) {
    unlink(draft.c_str());
    throw std::system_error(error.code(), "cannot write " + path.string());
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
}

void require_writable_folder(const Path& folder) {
  const Path probe = folder / (".probe" + unique_suffix());
  try {
    write_file(probe, "probe");
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write in " + folder.string());
  }
  unlink(probe.c_str());
}

std::vector<Path> list_folder(const Path& folder) {
  std::vector<Path> entries;
  if (fs::is_directory(folder)) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      entries.push_back(entry.path());
    }
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

bool lies_within(const Path& path, const Path& folder) {
  const Path relative = fs::weakly_canonical(fs::absolute(path))
                            .lexically_relative(fs::weakly_canonical(fs::absolute(folder)));
  return !relative.empty() && *relative.begin() != "..";
}

std::string display_path(const Path& path) {
  const Path relative =
      fs::absolute(path).lexically_normal().lexically_relative(fs::current_path());
  return relative.empty() || *relative.begin() == ".." ? path.string() : relative.string();
}

}  // namespace gpulab::os
