#include "check/host/compile.hpp"

#include <fmt/core.h>

#include <mutex>

#include "base/os/system.hpp"
#include "base/text/text.hpp"

namespace gpulab::host {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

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

/// The header to compile ahead of an answer. The compiler takes a .gch beside it in its place.
os::Path precompiled_prelude(const os::Path& root, const os::Path& scratch) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  os::Path prelude = root / "common/workers/host/answer/prelude.hpp";
  const Words command = compile_command({"-iquote", root / "common"});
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
      const os::ProcessResult result = run_tool(
          compile_command({"-iquote", root / "common", "-x", "c++-header", header, "-o", draft}),
          header.parent_path());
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

}  // namespace

void compile_answer(CppAnswer& answer, const Conventions& kind, const HostTask& task,
                    const Source& source) {
  const os::Path root = kind.exercise.root;
  const os::Path home = kind.exercise.home();
  const os::Path prelude = precompiled_prelude(root, answer.folder());
  answer.compile(
      fmt::format("{}{};\nextern \"C\" void gpulab_enter(gpulab::host::Call& call) {{\n"
                  "  gpulab::host::enter(call, {});\n}}\n",
                  task.supplier.empty() ? "" : "#include \"definition/" + task.supplier + "\"\n",
                  kind.exercise.kernels.front(), kind.signatures().front().name),
      source.text,
      {"-iquote", root / "common", "-iquote", home / "labs" / kind.exercise.lab, "-include",
       prelude},
      {prelude.parent_path()});
}

}  // namespace gpulab::host
