#include <fmt/core.h>

#include "base/os/process.hpp"
#include "base/text/text.hpp"
#include "sanitize/places.hpp"

namespace gpulab::sanitize {
namespace {

using Positions = std::vector<std::pair<std::string, int>>;

/// The system's libraries and headers, and OpenCL's own wherever they lie.
bool is_not_the_users(const os::Path& file) {
  const std::string path = file.lexically_normal();
  return path.starts_with("/usr/lib") || path.starts_with("/usr/include/") ||
         path.starts_with("/lib") || contains(path, "/include/c++/") ||
         contains(path, "/boost/compute/") || contains(path, "/site-packages/") ||
         file.parent_path().filename() == "CL";
}

/// For each offset, the innermost of its inlined calls first. Nothing without addr2line.
std::map<std::uintptr_t, Positions> positions_in(const std::string& module,
                                                 const std::set<std::uintptr_t>& offsets) {
  std::string question;
  for (const std::uintptr_t offset : offsets) {
    question += fmt::format("{:#x}\n", offset);
  }
  std::map<std::uintptr_t, Positions> positions;
  os::ProcessResult answer;
  try {
    answer = os::run_process({.command = {"addr2line", "--addresses", "--inlines", "-e", module},
                              .environment = {{"DEBUGINFOD_URLS", ""}},
                              .input = question,
                              .limits = {.kept_bytes = std::size_t{64} << 20U}});
  } catch (const std::system_error&) {
    return positions;
  }
  std::uintptr_t offset = 0;
  for (const std::string& row : split_lines(answer.output)) {
    const std::size_t colon = row.rfind(':');
    if (colon == std::string::npos) {
      offset = std::strtoull(row.c_str(), nullptr, 16);
    } else if (const int line = std::atoi(row.c_str() + colon + 1);
               line > 0 && !is_not_the_users(row.substr(0, colon))) {
      positions[offset].emplace_back(row.substr(0, colon), line);
    }
  }
  return positions;
}

}  // namespace

HostLines::HostLines(const std::vector<Stack>& stacks, const std::string& program)
    : places_{{program}} {
  std::map<std::string, std::set<std::uintptr_t>> offsets;
  for (const Stack& stack : stacks) {
    for (const Frame& frame : stack.frames) {
      offsets[frame.module].insert(frame.offset);
    }
  }
  std::map<std::string, std::map<std::uintptr_t, Positions>> positions;
  for (const auto& [module, wanted] : offsets) {
    if (!is_not_the_users(module)) {
      positions[module] = positions_in(module, wanted);
    }
  }
  for (const Stack& stack : stacks) {
    std::vector<int>& lines = by_stack_.emplace_back();
    for (const Frame& frame : stack.frames) {
      for (const auto& [file, line] : positions[frame.module][frame.offset]) {
        lines.push_back(number_for(file, line));
      }
    }
  }
}

int HostLines::number_for(const std::string& file, int line) {
  const auto [number, is_new] =
      numbers_.try_emplace({file, line}, static_cast<int>(places_.size()));
  if (is_new) {
    const auto [lines, is_unread] = files_.try_emplace(file);
    if (is_unread) {
      lines->second = split_lines(text_if_readable(file));
    }
    const auto index = static_cast<std::size_t>(line - 1);
    places_.push_back({os::display_path(os::Path(file).lexically_normal()), line,
                       index < lines->second.size() ? lines->second[index] : ""});
  }
  return number->second;
}

host::Site HostLines::with_lines(host::Site site) const {
  site.lines = site.offsets.empty() ? std::vector<int>{} : by_stack_.at(site.offsets.front());
  return site;
}

}  // namespace gpulab::sanitize
