#include "judge/cpp_findings.hpp"

#include <algorithm>
#include <csignal>
#include <utility>

#include "base/os/process.hpp"
#include "base/text/text.hpp"
#include "judge/findings.hpp"

namespace gpulab {
namespace {

/// Keeps the diagnostics, and moves one from inside a template to the answer's line that uses it.
/// GCC names that line before the error, and Clang after it.
std::string on_own_lines(const std::string& log) {
  std::string kept;
  std::string last_place;
  std::string homeless;
  for (const std::string& line : split_lines(log)) {
    const std::size_t error = line.find(" error: ");
    if (line.starts_with(answer_file)) {
      last_place = line.substr(0, line.find(' '));
      kept += homeless.empty() ? "" : last_place + std::exchange(homeless, "") + "\n";
      kept += line + "\n";
    } else if (error != std::string::npos && !last_place.empty()) {
      kept += last_place + line.substr(error) + "\n";
    } else if (error != std::string::npos) {
      homeless = line.substr(error);
    }
  }
  return kept.empty() ? log : kept;
}

/// The usual causes of a crash are about memory, and do not fit these two signals.
const char* advice_on_crash(const Observation& worker, const CppWords& words) {
  if (worker.reason == os::signal_name(SIGFPE)) {
    return "The usual cause is an integer division or remainder by zero.";
  }
  return worker.reason == os::signal_name(SIGABRT) ? "" : words.on_crash;
}

}  // namespace

std::vector<Finding> cpp_compiler_findings(const Build& compilation) {
  return compiler_findings({compilation.succeeded, on_own_lines(compilation.log), {}, {}});
}

Finding undefined_finding(const Conventions& kind, const Source& source, const std::string& name,
                          const CppWords& words) {
  const int line = source.line_with(name.substr(name.rfind(':') + 1));
  if (name != kind.signatures().front().name) {
    return at_line(Code::build_error, line, name + " is declared but never defined",
                   words.on_undefined);
  }
  Finding finding = at_line(
      Code::signature, line,
      line == 0 ? "there is no function " + name : name + " does not have the exercise's signature",
      line == 0 ? "The answer must define it, with this name and these types."
                : "You may choose the names of the parameters, but not their types.");
  finding.table = wrap(kind.exercise.kernels.front(), 90);
  return finding;
}

Finding early_end_finding(const Observation& worker, const CppWords& words) {
  const auto ended = [&](Code code, const char* deed, const char* advice) {
    return Finding{.code = code,
                   .line = worker.interrupted_line,
                   .title = words.subject + (deed + worker.reason),
                   .excerpts = {{worker.interrupted_line, "was running"}},
                   .explanation = advice};
  };
  switch (worker.ending) {
    case Observation::Ending::exited:
      return ended(Code::crash, " ends the whole program, ", words.on_exit);
    case Observation::Ending::crashed:
      return ended(Code::crash, " crashed: ", advice_on_crash(worker, words));
    case Observation::Ending::out_of_time:
      return ended(Code::timeout, " was stopped: ", words.on_timeout);
    case Observation::Ending::flooded:
      return ended(Code::crash, " was stopped: ", words.on_flood);
    default:
      return ended(Code::crash, " was stopped: ", words.on_memory);
  }
}

}  // namespace gpulab
