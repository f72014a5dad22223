#include "course/source/signature.hpp"

#include <stdexcept>

#include "base/text/text.hpp"
#include "course/source/tokens.hpp"

namespace gpulab {
namespace {

std::vector<std::string> code_words(std::string_view text) {
  std::vector<std::string> words;
  for (Token& token : tokenize(text)) {
    if (!token.in_directive) {
      words.push_back(std::move(token.text));
    }
  }
  return words;
}

KernelInfo host_function(std::string_view signature, const HostTask& task) {
  const std::vector<std::string> words = code_words(signature);
  if (words.size() < 4 || words[0] != "void" || words[2] != "(") {
    throw std::invalid_argument("a host exercise's signature must read like \"void name(...)\"");
  }
  KernelInfo function;
  function.name = words[1];
  for (const std::string& name : task.arguments) {
    function.parameters.push_back({Space::private_memory, "", name});
  }
  function.parameter_count = function.parameters.size();
  return function;
}

/// The queue is left out, since a case gives no argument for it.
KernelInfo launch_function(std::string_view signature) {
  constexpr std::string_view queue = "Queue& queue, ";
  if (!signature.starts_with("void ") || !contains(signature, queue)) {
    throw std::invalid_argument(
        "the signature of launch code must read like \"void name(Queue& queue, Buffer in, uint "
        "n)\"");
  }
  KernelInfo function = parse_signature("kernel " + replace_all(std::string(signature), queue, ""));
  for (Parameter& parameter : function.parameters) {
    if (parameter.type == "Buffer") {
      parameter = {Space::global, "", parameter.name};
    }
  }
  return function;
}

}  // namespace

KernelInfo parse_signature(std::string_view signature) {
  const std::vector<std::string> words = code_words(signature);
  const std::string complaint =
      "a signature must read like \"kernel void name(global const float* in, uint n)\", not \"" +
      std::string(signature) + '"';
  if (words.size() < 6 || words[0] != "kernel" || words[1] != "void" || words[3] != "(" ||
      words.back() != ")") {
    throw std::invalid_argument(complaint);
  }

  KernelInfo kernel;
  kernel.name = words[2];
  Parameter parameter;
  for (auto word = words.begin() + 4; word != words.end(); ++word) {
    if (*word == "," || *word == ")") {
      if (parameter.name.empty()) {
        throw std::invalid_argument(complaint);
      }
      kernel.parameters.push_back(std::exchange(parameter, {}));
    } else if (*word == "global" || *word == "constant" || *word == "local") {
      parameter.space = *word == "global"  ? Space::global
                        : *word == "local" ? Space::local
                                           : Space::constant;
    } else if (*word == "const") {
      parameter.is_const = true;
    } else if (*word != "volatile" && *word != "restrict" && *word != "*") {
      (parameter.type.empty() ? parameter.type : parameter.name) = *word;
    }
  }
  kernel.parameter_count = kernel.parameters.size();
  return kernel;
}

std::vector<KernelInfo> kernels_of(const Exercise& exercise) {
  if (exercise.host) {
    return {host_function(exercise.kernels.at(0), *exercise.host)};
  }
  if (exercise.has_launch_code) {
    return {launch_function(exercise.kernels.at(0))};
  }
  std::vector<KernelInfo> kernels;
  kernels.reserve(exercise.kernels.size());
  for (const std::string& signature : exercise.kernels) {
    kernels.push_back(parse_signature(signature));
  }
  return kernels;
}

bool is_untouched_stub(std::string_view text, const Exercise& exercise) {
  return contains(text, "TODO") &&
         code_words(text) == code_words(join(exercise.kernels, "{}") + "{}");
}

}  // namespace gpulab
