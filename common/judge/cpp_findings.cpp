#include "judge/cpp_findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text/text.hpp"
#include "course/source/signature.hpp"
#include "judge/findings.hpp"

namespace gpulab::host {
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

int first_line_naming(const Source& source, const std::string& name) {
  const auto found = std::find_if(source.tokens.begin(), source.tokens.end(),
                                  [&](const Token& token) { return token.text == name; });
  return found == source.tokens.end() ? 0 : found->line;
}

Finding undefined_finding(const Exercise& exercise, const Source& source, const std::string& name) {
  const int line = first_line_naming(source, name.substr(name.rfind(':') + 1));
  if (name != kernels_of(exercise).front().name) {
    return {.code = Code::build_error,
            .line = line,
            .title = name + " is declared but never defined",
            .excerpts = {{line, ""}},
            .explanation = exercise.has_launch_code
                               ? "Launch code has only the functions above the kernels to call."
                               : "An answer is one file, with the standard library and OpenCL."};
  }
  return {.code = Code::signature,
          .line = line,
          .title = line == 0 ? "there is no function " + name
                             : name + " does not have the exercise's signature",
          .excerpts = {{line, ""}},
          .table = wrap(exercise.kernels.front(), 90),
          .explanation = "The names of the parameters are free. Their types are not."};
}

}  // namespace

std::vector<Finding> program_findings(const Exercise& exercise, const Source& source,
                                      const Session& session) {
  const Build& build = session.compilation;
  std::vector<Finding> findings =
      compiler_findings({build.succeeded, on_own_lines(build.log), {}, {}});
  for (Finding& finding : findings) {
    // The advice is about OpenCL C.
    finding.explanation.clear();
  }
  if (session.worker.build && !session.worker.build->succeeded) {
    findings.push_back(undefined_finding(exercise, source, session.worker.build->log));
  }
  return findings;
}

Finding early_end_finding(const Session& session) {
  using Ending = Observation::Ending;
  const Observation& worker = session.worker;
  const int line = session.ended_at.line();
  Finding finding{.code = Code::crash,
                  .line = line,
                  .title = "the function was stopped: " + worker.reason,
                  .excerpts = {{line, "was running"}},
                  .explanation = "Look for a loop that never ends, or for a vast size."};
  if (session.exited) {
    finding.title = "the function ends the whole program, " + worker.reason;
    finding.explanation =
        "Its caller never gets the results. Return when the work is done, and throw if it fails.";
  } else if (worker.ending == Ending::crashed) {
    finding.title = "the function crashed: " + worker.reason;
    finding.explanation =
        "The usual causes are a null pointer, an index out of bounds, and a transfer of more bytes "
        "than the host's array has, or into one that is gone.";
  } else if (worker.ending == Ending::out_of_time) {
    finding.code = Code::timeout;
    finding.explanation =
        "Look for a loop or a wait that never ends, or a loop that builds a program each time.";
  }
  return finding;
}

}  // namespace gpulab::host
