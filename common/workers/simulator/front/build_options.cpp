#include "workers/simulator/front/build_options.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

namespace gpulab::simulator {

std::vector<std::string> clang_options(const std::string& build_options) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(build_options, saver, words);

  // A driver has taken this source, so what a newer Clang merely dislikes is no error.
  std::vector<std::string> options{"-Wno-everything"};
  for (std::size_t index = 0; index < words.size(); ++index) {
    std::string word = words[index];
    if (word.starts_with("-D") || word.starts_with("-U") || word.starts_with("-I")) {
      if (word.size() == 2 && index + 1 < words.size()) {
        word += words[++index];
      }
      if (word.size() > 2) {
        options.push_back(word);
      }
    } else if (word == "-cl-fast-relaxed-math") {
      options.emplace_back("-D__FAST_RELAXED_MATH__=1");
    } else if (word == "-cl-single-precision-constant" || word == "-cl-std=CL1.1") {
      options.push_back(word);
    }
  }
  return options;
}

bool asks_for_later_language(const std::string& build_options) {
  const std::size_t last = build_options.rfind("-cl-std=");
  return last != std::string::npos && !build_options.substr(last).starts_with("-cl-std=CL1.");
}

}  // namespace gpulab::simulator
