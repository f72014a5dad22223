#include "course/source/signature.hpp"

#include <algorithm>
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
  bool is_write_only = false;
  for (auto word = words.begin() + 4; word != words.end(); ++word) {
    if (*word == "," || *word == ")") {
      if (parameter.name.empty()) {
        throw std::invalid_argument(complaint);
      }
      if (parameter.is_image()) {
        parameter.space = Space::global;
        parameter.is_const = !is_write_only;
      }
      is_write_only = false;
      kernel.parameters.push_back(std::exchange(parameter, {}));
    } else if (*word == "global" || *word == "constant" || *word == "local") {
      parameter.space = *word == "global"  ? Space::global
                        : *word == "local" ? Space::local
                                           : Space::constant;
    } else if (*word == "const") {
      parameter.is_const = true;
    } else if (*word == "read_only" || *word == "write_only") {
      is_write_only = *word == "write_only";
    } else if (*word != "volatile" && *word != "restrict" && *word != "*") {
      (parameter.type.empty() ? parameter.type : parameter.name) = *word;
    }
  }
  kernel.parameter_count = kernel.parameters.size();
  return kernel;
}

bool is_untouched_stub(std::string_view text, const Exercise& exercise) {
  if (exercise.is_repair()) {
    // A repair may change nothing but a #define, so those lines count here.
    return !exercise.faulty_stub.empty() &&
           std::ranges::equal(tokenize(text), tokenize(exercise.faulty_stub), {}, &Token::text,
                              &Token::text);
  }
  return contains(text, "TODO") &&
         code_words(text) == code_words(join(exercise.kernels, "{}") + "{}");
}

}  // namespace gpulab
