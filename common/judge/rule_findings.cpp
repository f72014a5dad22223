#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "course/source/launch_part.hpp"
#include "judge/findings.hpp"

namespace gpulab {
namespace {

Finding as_warning(Finding finding) {
  finding.severity = Severity::warning;
  return finding;
}

/// Launch code is C++, and none of these rules holds for it.
template <class Predicate>
const Token* first_token(const Source& source, Predicate predicate) {
  const std::vector<bool> in_launch_code = launch_code_mask(source.tokens);
  for (std::size_t index = 0; index < source.tokens.size(); ++index) {
    if (!in_launch_code[index] && predicate(source.tokens[index])) {
      return &source.tokens[index];
    }
  }
  return nullptr;
}

bool names_double(const Token& token) {
  std::string_view text = token.text;
  for (const std::string_view prefix : {"convert_", "as_"}) {
    text.remove_prefix(text.starts_with(prefix) ? prefix.size() : 0);
  }
  text = text.substr(0, text.find("_rt"));
  return text.substr(0, text.find_last_not_of("0123456789") + 1) == "double";
}

bool is_double_literal(const Token& token) {
  const std::string& text = token.text;
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  return token.kind == Token::Kind::number && !text.ends_with('f') && !text.ends_with('F') &&
         text.find_first_of(hexadecimal ? "pP" : ".eE") != std::string::npos;
}

bool is_forbidden(const Exercise& exercise, const Feature& feature) {
  // The compiler's own spellings, as `__builtin_popcount` gives them.
  const std::string name = feature.name == "ctpop"  ? "popcount"
                           : feature.name == "ctlz" ? "clz"
                                                    : feature.name;
  return (feature.kind == Feature::Kind::built_in ||
          feature.kind == Feature::Kind::compiler_extension) &&
         std::find(exercise.forbidden.begin(), exercise.forbidden.end(), name) !=
             exercise.forbidden.end();
}

std::size_t local_argument_bytes(const CaseSet& cases, const std::string& kernel) {
  std::size_t most = 0;
  for (const PreparedCase& prepared : cases.cases) {
    for (const Step& step : prepared.trial.plan().steps) {
      std::size_t bytes = 0;
      for (const Argument& argument : step.arguments) {
        bytes += step.kernel == kernel ? argument.local_bytes : 0;
      }
      most = std::max(most, bytes);
    }
  }
  return most;
}

std::optional<Finding> local_memory_finding(const Evidence& evidence, const Feature& feature) {
  const std::size_t bytes = feature.bytes + local_argument_bytes(evidence.cases, feature.name);
  if (bytes <= guaranteed_local_bytes) {
    return std::nullopt;
  }
  return at_line(Code::not_portable, feature.line,
                 fmt::format("{} needs {} bytes of local memory", feature.name, bytes),
                 fmt::format("OpenCL 1.2 promises a group {} bytes (32 KiB), and many GPUs have "
                             "little more. Make the local arrays smaller.",
                             guaranteed_local_bytes));
}

std::optional<Finding> feature_finding(const Evidence& evidence, const Feature& feature) {
  const int line = feature.line;
  if (is_forbidden(evidence.kind.exercise, feature)) {
    return at_line(Code::forbidden, line,
                   fmt::format("this exercise does not allow {}",
                               join_in_words(evidence.kind.exercise.forbidden)),
                   "It is useful in other programs. In this exercise you must solve the task "
                   "without it, as the handout explains.");
  }
  switch (feature.kind) {
    case Feature::Kind::undefined_function:
      return at_line(Code::build_error, line, feature.name + " is declared but never defined",
                     "A kernel can call the built-ins of OpenCL C and the functions in its own "
                     "file. There is no C library.");
    case Feature::Kind::compiler_extension:
      return at_line(Code::not_portable, line,
                     feature.name.empty() ? "a compiler's own extension of C is used"
                                          : "a compiler's own __builtin function is used",
                     "It is not part of OpenCL C, so another driver may refuse it. "
                     "docs/opencl-c.md lists the built-ins that every driver has.");
    case Feature::Kind::too_large:
      return at_line(Code::not_portable, line, feature.name + " is too large to be checked",
                     "Each call of a helper counts as a copy of its code and its arrays, as on a "
                     "GPU, and so does each use of a macro.");
    case Feature::Kind::varying_macro:
      return as_warning(at_line(
          Code::not_portable, line, feature.name + " differs between compilers and devices",
          "So the code that runs may differ too. Here each #if is decided once, and the simulator "
          "and the device run the same code."));
    case Feature::Kind::bad_format:
      return as_warning(at_line(Code::build_warning, line, "this printf does not match its format",
                                feature.name));
    case Feature::Kind::recursion:
      return at_line(Code::not_portable, line, feature.name + " is recursive",
                     "OpenCL C has no recursion, since a work-item may have no stack. Use a loop.");
    case Feature::Kind::double_precision:
      if (const Token* token = first_token(evidence.source, names_double)) {
        return at_line(Code::not_portable, token->line, "double precision is used",
                       "It is optional in OpenCL 1.2: many GPUs lack it, and most others are far "
                       "slower at it. Use float.");
      }
      return std::nullopt;
    case Feature::Kind::local_memory:
      return local_memory_finding(evidence, feature);
    case Feature::Kind::private_memory:
      if (prevents_running(feature)) {
        return at_line(
            Code::not_portable, line,
            fmt::format("each work-item needs {} bytes of private memory", feature.bytes),
            "A GPU has about a kilobyte of registers for a work-item, and runs thousands "
            "at once. The kernel was not run.");
      }
      return std::nullopt;
    default:
      return std::nullopt;
  }
}

}  // namespace

std::vector<Finding> rule_findings(const Evidence& evidence, const Build& build) {
  constexpr std::size_t most_alike = 3;
  std::vector<Finding> findings;
  for (const Feature& feature : build.features) {
    // A helper's line comes up once for each call.
    std::optional<Finding> finding = feature_finding(evidence, feature);
    if (finding && std::none_of(findings.begin(), findings.end(), [&](const Finding& known) {
          return known.title == finding->title &&
                 (known.line == finding->line || findings.size() >= most_alike);
        })) {
      findings.push_back(std::move(*finding));
    }
  }

  if (const Token* literal = first_token(evidence.source, is_double_literal);
      literal != nullptr && !has_error(findings)) {
    findings.push_back(
        as_warning(at_line(Code::not_portable, literal->line, literal->text + " is a double",
                           fmt::format("Write {}f. On a GPU that has doubles, any arithmetic with "
                                       "this number is done in double too, which is slow.",
                                       literal->text))));
  }
  return findings;
}

}  // namespace gpulab
