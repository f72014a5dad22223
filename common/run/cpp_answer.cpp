#include "run/cpp_answer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "base/os/process.hpp"
#include "base/os/supervise.hpp"
#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "course/installation.hpp"

namespace gpulab {
namespace {

using Words = std::vector<std::string>;

/// CXX may hold several words, as in "ccache g++".
Words compiler() {
  Words words = split_lines(replace_all(os::environment_variable("CXX"), " ", "\n"));
  std::erase(words, "");
  for (const char* name : {"g++", "c++", "clang++"}) {
    if (words.empty() && !os::find_program(name).empty()) {
      words = {name};
    }
  }
  if (words.empty()) {
    throw std::runtime_error(
        "no C++ compiler is on the PATH. Name one in CXX, or: sudo apt-get install g++");
  }
  return words;
}

/// Where the answer was when its worker ended.
host::Site last_words_in(const os::Path& path) {
  const std::string bytes = os::read_file(path, 1024);
  host::Site site{std::vector<std::uintptr_t>(bytes.size() / sizeof(std::uintptr_t))};
  std::copy_n(bytes.begin(), site.offsets.size() * sizeof(std::uintptr_t),
              reinterpret_cast<char*>(site.offsets.data()));
  return site;
}

}  // namespace

Words compile_command(const Words& options) {
  Words words = compiler();
  words.insert(words.end(), {"-std=c++20", "-O0", "-g1", "-fPIC", "-pipe", "-Wall"});
  // The archive brings the headers of OpenCL and fmt along.
  if (const os::Path headers = beside_program("include"); std::filesystem::is_directory(headers)) {
    words.insert(words.end(), {"-isystem", headers});
  }
  words.insert(words.end(), options.begin(), options.end());
  return words;
}

std::vector<os::Path> cache_folders() {
  std::vector<os::Path> folders;
  // Not even root may leave files in an installation.
  if (installed_kit().empty()) {
    folders.push_back(beside_program("precompiled"));
  }
  if (const std::string home = os::environment_variable("HOME"); !home.empty()) {
    folders.push_back(os::Path(home) / ".cache/gpulab");
  }
  return folders;
}

os::ProcessResult run_tool(const Words& command, const os::Path& folder,
                           const std::vector<os::Path>& readable, std::string_view input) {
  Words words{beside_program("gpulab-host"), "--tool"};
  words.insert(words.end(), command.begin(), command.end());
  os::ProcessResult result =
      os::run_process({.command = words,
                       .environment = {{"LC_ALL", "C"}, {"TMPDIR", folder}},
                       .input = input,
                       .limits = {.wall_seconds = 300, .kept_bytes = std::size_t{8} << 20U},
                       .readable = readable,
                       .writable = {folder}});
  const bool flooded = result.ending == os::Ending::print_limit;
  if (!flooded && (result.ending != os::Ending::exited || result.code == os::tool_not_started)) {
    throw std::runtime_error(
        fmt::format("{} did not finish\n{}", command.front(), trim(result.errors)));
  }
  return result;
}

void CppAnswer::compile(const std::string& opening, const std::string& answer, Words options,
                        const std::vector<os::Path>& readable) {
  const os::Path unit = folder() / "unit.cpp";
  options.insert(options.begin(), {"-shared", unit, "-o", library()});
  const auto attempt = [&](const std::string& text) {
    os::write_file(unit, fmt::format("{}#line 1 \"{}\"\n{}\n", opening, answer_file, text));
    return run_tool(compile_command(options), folder(), readable);
  };
  const os::ProcessResult result = attempt(answer);
  compilation_ = {result.ending == os::Ending::exited && result.code == 0, result.errors, {}, {}};
  // If no line of the answer is named, see whether the compiler works at all.
  if (!compilation_.succeeded &&
      !contains("\n" + result.errors, fmt::format("\n{}:", answer_file))) {
    if (const os::ProcessResult plain = attempt(""); plain.code != 0) {
      throw std::runtime_error("the C++ compiler fails on an empty answer\n" +
                               plain.errors.substr(0, 600));
    }
  }
}

Observation CppAnswer::run(Job job, os::ProcessRequest worker) const {
  job.code = {library(), folder() / "last-words", worker.limits.cpu_seconds};
  os::write_file(job.code.last_words, "");
  worker.readable = {job.code.library};
  worker.writable = {job.code.last_words};
  Observation seen = observe(job, Work::runs_cpp, std::move(worker));
  if (seen.ending == Observation::Ending::broke_down) {
    throw std::runtime_error(seen.reason);
  }
  if (seen.interrupted_case) {
    host::Site site = last_words_in(job.code.last_words);
    find_lines({&site});
    seen.interrupted_line = site.line();
  }
  return seen;
}

void CppAnswer::find_lines(const std::vector<host::Site*>& sites) const {
  std::map<std::uintptr_t, int> lines;
  for (const host::Site* site : sites) {
    for (const std::uintptr_t offset : site->offsets) {
      lines[offset] = 0;
    }
  }
  std::string question;
  for (const auto& [offset, line] : lines) {
    question += fmt::format("{:#x}\n", offset);
  }
  if (lines.empty()) {
    return;
  }
  const Words places =
      split_lines(run_tool({"addr2line", "-s", "-e", library()}, folder(), {}, question).output);
  const std::string prefix = std::string(answer_file) + ":";
  auto entry = lines.begin();
  for (auto place = places.begin(); place != places.end() && entry != lines.end();
       ++place, ++entry) {
    entry->second = place->starts_with(prefix) ? std::atoi(place->c_str() + prefix.size()) : 0;
  }
  for (host::Site* site : sites) {
    for (const std::uintptr_t offset : site->offsets) {
      if (lines[offset] > 0) {
        site->lines.push_back(lines[offset]);
      }
    }
  }
}

}  // namespace gpulab
