#include "course/source/launch_part.hpp"

#include <algorithm>

namespace gpulab {
namespace {

enum class Branch : std::uint8_t { for_both, for_launch_code, for_kernels };

/// `first` is the word after the # of an #if, #ifdef or #ifndef.
Branch branch_opened_by(const std::vector<Token>& tokens, std::size_t first) {
  bool negated = tokens[first].text == "ifndef";
  for (std::size_t at = first; at < tokens.size() && tokens[at].line == tokens[first].line; ++at) {
    negated = negated != (tokens[at].text == "!");
    if (tokens[at].text == "__cplusplus") {
      return negated ? Branch::for_kernels : Branch::for_launch_code;
    }
    // Only where the test is for the macro itself, and not for some version.
    const bool is_last = at + 1 == tokens.size() || tokens[at + 1].line != tokens[first].line ||
                         tokens[at + 1].text == ")";
    if (is_last &&
        (tokens[at].text == "__OPENCL_VERSION__" || tokens[at].text == "__OPENCL_C_VERSION__")) {
      return negated ? Branch::for_launch_code : Branch::for_kernels;
    }
  }
  return Branch::for_both;
}

}  // namespace

std::vector<bool> launch_code_mask(const std::vector<Token>& tokens) {
  std::vector<bool> mask(tokens.size());
  std::vector<Branch> open;
  for (std::size_t index = 1; index < tokens.size(); ++index) {
    const std::string& word = tokens[index].text;
    if (tokens[index - 1].text == "#") {
      if (word == "if" || word == "ifdef" || word == "ifndef") {
        open.push_back(branch_opened_by(tokens, index));
      } else if (word == "endif" && !open.empty()) {
        open.pop_back();
      } else if (word == "else" && !open.empty() && open.back() != Branch::for_both) {
        open.back() =
            open.back() == Branch::for_kernels ? Branch::for_launch_code : Branch::for_kernels;
      }
    }
    mask[index] = std::find(open.begin(), open.end(), Branch::for_launch_code) != open.end();
  }
  return mask;
}

int launch_code_line(const Source& source, std::string_view word) {
  const std::vector<bool> mask = launch_code_mask(source.tokens);
  for (std::size_t index = 0; index < mask.size(); ++index) {
    if (mask[index] && source.tokens[index].text == word) {
      return source.tokens[index].line;
    }
  }
  return 0;
}

}  // namespace gpulab
