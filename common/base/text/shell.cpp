#include "base/text/shell.hpp"

#include "base/text/text.hpp"

namespace gpulab {

std::string quoted_for_shell(const std::string& word) {
  return "'" + replace_all(word, "'", "'\\''") + "'";
}

std::string shell_word(const std::string& word) {
  const bool is_plain =
      !word.empty() && lower_case(word).find_first_not_of(
                           "abcdefghijklmnopqrstuvwxyz0123456789+,-./_") == std::string::npos;
  return is_plain ? word : quoted_for_shell(word);
}

}  // namespace gpulab
