#include "base/text/text.hpp"
#include "sanitize/places.hpp"

namespace gpulab::sanitize {
namespace {

int line_feeds_in(std::string_view text) {
  return static_cast<int>(std::ranges::count(text, '\n'));
}

void add_kernel_files(const os::Path& folder, std::vector<os::Path>& files) {
  namespace fs = std::filesystem;
  constexpr int deepest = 3;
  constexpr int most_entries = 5000;
  std::vector<os::Path> found;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (int count = 0; !error && entry != fs::end(entry) && count < most_entries;
       ++count, entry.increment(error)) {
    if (entry.depth() >= deepest || entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    }
    if (entry->path().extension() == ".cl" || entry->path().extension() == ".ocl") {
      found.push_back(entry->path());
    }
  }
  std::ranges::sort(found);
  files.insert(files.end(), found.begin(), found.end());
}

}  // namespace

std::string text_if_readable(const os::Path& file) {
  constexpr std::size_t most_bytes = std::size_t{4} << 20U;
  try {
    std::string text =
        std::filesystem::is_regular_file(file) ? os::read_file(file, most_bytes) : "";
    // A compiled program holds its kernels too, but on no line.
    return text.find('\0') == std::string::npos ? text : "";
  } catch (const std::system_error&) {
    return {};
  }
}

std::vector<os::Path> likely_sources(const std::vector<std::string>& command) {
  std::vector<os::Path> files(command.begin(), command.end());
  add_kernel_files(".", files);
  if (const os::Path folder = os::Path(command.front()).parent_path();
      !folder.empty() && folder != ".") {
    add_kernel_files(folder, files);
  }
  return files;
}

KernelLines::KernelLines(const Listing& program, const std::vector<os::Path>& candidates,
                         const std::string& fallback) {
  for (const ListedFile& file : program.files) {
    Part& part =
        parts_.emplace_back(Part{file.path.empty() ? fallback : os::display_path(file.path),
                                 split_lines(file.text), file.lines_before});
    const std::string_view core = trim(file.text);
    if (!file.path.empty() || core.empty()) {
      continue;
    }
    for (const os::Path& candidate : candidates) {
      const std::string text = text_if_readable(candidate);
      if (const std::size_t start = text.find(core); start != std::string::npos) {
        part.name = os::display_path(std::filesystem::absolute(candidate).lexically_normal());
        part.shift =
            line_feeds_in(text.substr(0, start)) - line_feeds_in({file.text.data(), core.data()});
        break;
      }
    }
  }
}

Place KernelLines::operator()(int line) const {
  for (const Part& part : parts_) {
    const int own = line - part.lines_before;
    if (own >= 1 && own <= std::ssize(part.lines)) {
      return {part.name, own + part.shift, replace_all(part.lines[std::size_t(own - 1)], "\r", "")};
    }
  }
  return {parts_.at(0).name};
}

}  // namespace gpulab::sanitize
