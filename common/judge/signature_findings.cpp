#include <fmt/core.h>

#include "base/text/text.hpp"
#include "course/source/signature.hpp"
#include "judge/findings.hpp"
#include "judge/naming.hpp"
#include "protocol/signature_match.hpp"

namespace gpulab {
namespace {

Finding missing_kernel(const Source& source, const KernelInfo& wanted, const Build& build) {
  Finding finding{.code = Code::signature,
                  .line = source.line_with(wanted.name),
                  .title = "there is no kernel named " + wanted.name};
  std::vector<std::string> names;
  for (const KernelInfo& other : build.kernels) {
    names.push_back(other.name);
  }
  if (finding.line != 0) {
    finding.explanation = "A function is a kernel only if its definition begins with \"kernel\".";
  } else if (!names.empty()) {
    finding.line = source.line_with(names.front());
    finding.explanation = fmt::format("The file has {}. The host finds a kernel by its exact name.",
                                      join_in_words(names));
  }
  return finding;
}

std::optional<Finding> compare_kernels(const KernelInfo& wanted, const KernelInfo& actual,
                                       const CaseSet& cases) {
  Finding finding{.code = Code::signature,
                  .explanation =
                      "You may change the names of the parameters, and add or remove const, "
                      "restrict and volatile."};
  if (actual.parameter_count != wanted.parameter_count) {
    finding.title =
        fmt::format("{} has {}, and the host passes {}", wanted.name,
                    count_of(actual.parameter_count, "parameter"), wanted.parameter_count);
    return finding;
  }

  Match worst = Match::same;
  for (std::size_t index = 0; index < actual.parameters.size(); ++index) {
    const Parameter& parameter = actual.parameters[index];
    if (const Match fit = match(wanted.parameters[index], parameter); fit > worst) {
      worst = fit;
      finding.title =
          fmt::format("parameter {} ({}) is {}, and the host passes {}", index + 1, parameter.name,
                      type_text(parameter), type_text(wanted.parameters[index]));
    }
  }
  for (const PreparedCase& prepared : cases.cases) {
    for (const Step& step : prepared.trial.plan().steps) {
      if (worst != Match::different && step.kernel == wanted.name &&
          !allows_group(actual, step.range)) {
        finding.title = fmt::format("reqd_work_group_size does not allow the host's groups of {}",
                                    id_text(step.range.local, step.range.dimensions));
        finding.explanation = "Remove the attribute, and get the size from get_local_size.";
        return finding;
      }
    }
  }
  finding.severity = worst == Match::different ? Severity::error : Severity::warning;
  return worst == Match::same ? std::nullopt : std::optional(finding);
}

}  // namespace

std::vector<Finding> Conventions::misfits(const Evidence& evidence, const Build& build) const {
  std::vector<Finding> findings;
  for (const std::string& signature : exercise.kernels) {
    const KernelInfo wanted = parse_signature(signature);
    const KernelInfo* actual = find_kernel(build.kernels, wanted.name);
    std::optional<Finding> finding = actual == nullptr
                                         ? missing_kernel(evidence.source, wanted, build)
                                         : compare_kernels(wanted, *actual, evidence.cases);
    if (!finding) {
      continue;
    }
    if (actual != nullptr) {
      finding->line = actual->line != 0 ? actual->line : evidence.source.line_with(wanted.name);
    }
    finding->excerpts = {{finding->line, ""}};
    finding->table = {"Expected:", signature};
    findings.push_back(*finding);
  }
  return findings;
}

}  // namespace gpulab
