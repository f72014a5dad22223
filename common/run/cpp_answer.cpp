#include "run/cpp_answer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <stdexcept>

#include "base/os/process.hpp"
#include "base/os/supervise.hpp"
#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "check/host/host_evidence.hpp"
#include "course/installation.hpp"
#include "course/source/signature.hpp"
#include "run/workers.hpp"

namespace gpulab::host {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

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

Words compile_command(const os::Path& root) {
  return plain_compile_command() + Words{"-iquote", root / "common"};
}

/// Changes whenever a precompiled prelude would be out of date.
std::string prelude_key(const Words& command, const os::Path& prelude) {
  std::string facts = join(command, " ") + os::read_file(prelude) +
                      os::read_file(os::Path(prelude).replace_filename("call.hpp"));
  for (const std::string& file : {os::find_program(command.front()), command.front(),
                                  std::string("/usr/include/CL/opencl.hpp")}) {
    std::error_code absent;
    facts += std::to_string(fs::last_write_time(file, absent).time_since_epoch().count());
  }
  return fmt::format("{:016x}", fingerprint(facts));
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

/// The header to compile ahead of an answer. The compiler takes a .gch beside it in its place.
os::Path precompiled_prelude(const os::Path& root, const os::Path& scratch) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  os::Path prelude = root / "common/workers/host/answer/prelude.hpp";
  const Words command = compile_command(root);
  for (const os::Path& cache : cache_folders()) {
    os::Path header = cache / prelude_key(command, prelude) / "prelude.hpp";
    const os::Path precompiled = header.string() + ".gch";
    std::error_code failure;
    if (fs::exists(precompiled, failure)) {
      return header;
    }
    try {
      if (!fs::exists(header)) {
        os::write_file(header, os::read_file(prelude));
      }
      // Another gpulab may be at the same work, and must never see half a file.
      const os::Path draft = header.string() + "." + scratch.filename().string();
      const os::ProcessResult result =
          run_tool(command + Words{"-x", "c++-header", header, "-o", draft}, header.parent_path());
      if (result.code == 0) {
        fs::rename(draft, precompiled);
        return header;
      }
      fs::remove(draft);
    } catch (const std::system_error&) {
      // This folder is read-only or full.
    }
  }
  return prelude;
}

/// The call of the function comes first, so that no mistake in the answer can spill into it.
std::string translation_unit(const Exercise& exercise, const std::string& answer) {
  const std::string& supplier = exercise.host.value().supplier;
  return fmt::format(
      "{}{};\nextern \"C\" void gpulab_enter(gpulab::host::Call& call) {{\n"
      "  gpulab::host::enter(call, {});\n}}\n#line 1 \"{}\"\n{}\n",
      supplier.empty() ? "" : fmt::format("#include \"definition/{}\"\n", supplier),
      exercise.kernels.front(), kernels_of(exercise).front().name, answer_file, answer);
}

os::ProcessResult run_compiler(const Exercise& exercise, const std::string& answer,
                               const os::Path& library) {
  const os::Path root = exercise.host.value().root;
  const os::Path scratch = library.parent_path();
  os::write_file(scratch / "unit.cpp", translation_unit(exercise, answer));
  const os::Path prelude = precompiled_prelude(root, scratch);
  return run_tool(
      compile_command(root) + Words{"-iquote", root / "labs" / exercise.lab, "-include", prelude,
                                    "-shared", scratch / "unit.cpp", "-o", library},
      scratch, {prelude.parent_path()});
}

}  // namespace

os::Path worker_program() { return beside_program("gpulab-host"); }

Words plain_compile_command() {
  return compiler() + Words{"-std=c++20", "-O0", "-g1", "-fPIC", "-pipe", "-Wall"};
}

os::ProcessResult run_tool(const Words& command, const os::Path& folder,
                           const std::vector<os::Path>& readable, std::string_view input) {
  os::ProcessResult result =
      os::run_process({.command = Words{worker_program(), "--tool"} + command,
                       .environment = {{"LC_ALL", "C"}, {"TMPDIR", folder}},
                       .input = input,
                       .limits = {.wall_seconds = 300, .kept_bytes = std::size_t{8} << 20U},
                       .readable = readable,
                       .writable = {folder}});
  const bool flooded = result.ending == os::Ending::print_limit;
  if (!flooded && (result.ending != os::Ending::exited || result.code == os::tool_not_started)) {
    throw std::runtime_error(
        fmt::format("{} did not run to its end\n{}", command.front(), trim(result.errors)));
  }
  return result;
}

Build compile_with(const std::function<os::ProcessResult(const std::string&)>& compile,
                   const std::string& answer) {
  const os::ProcessResult result = compile(answer);
  Build build{result.ending == os::Ending::exited && result.code == 0, result.errors, {}, {}};
  // If no line of the answer is named, see whether the compiler works at all.
  if (!build.succeeded && !contains(build.log, fmt::format("\n{}:", answer_file)) &&
      !build.log.starts_with(answer_file)) {
    if (const os::ProcessResult plain = compile(""); plain.code != 0) {
      throw std::runtime_error("the C++ compiler fails on an empty answer\n" +
                               plain.errors.substr(0, 600));
    }
  }
  return build;
}

Build compile_answer(const Exercise& exercise, const Source& source, const os::Path& library) {
  return compile_with(
      [&](const std::string& answer) { return run_compiler(exercise, answer, library); },
      source.text);
}

Site last_words_in(const os::Path& path) {
  const std::string bytes = os::read_file(path, 1024);
  Site site{std::vector<std::uintptr_t>(bytes.size() / sizeof(std::uintptr_t))};
  std::copy_n(bytes.begin(), site.offsets.size() * sizeof(std::uintptr_t),
              reinterpret_cast<char*>(site.offsets.data()));
  return site;
}

void find_lines(const os::Path& library, const std::vector<Site*>& sites) {
  std::map<std::uintptr_t, int> lines;
  for (const Site* site : sites) {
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
  const Words places = split_lines(
      run_tool({"addr2line", "-s", "-e", library}, library.parent_path(), {}, question).output);
  const std::string prefix = std::string(answer_file) + ":";
  auto entry = lines.begin();
  for (auto place = places.begin(); place != places.end() && entry != lines.end();
       ++place, ++entry) {
    entry->second = place->starts_with(prefix) ? std::atoi(place->c_str() + prefix.size()) : 0;
  }
  for (Site* site : sites) {
    for (const std::uintptr_t offset : site->offsets) {
      if (lines[offset] > 0) {
        site->lines.push_back(lines[offset]);
      }
    }
  }
}

}  // namespace gpulab::host
