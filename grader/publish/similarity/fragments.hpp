#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "course/source/tokens.hpp"

namespace gpulab {

/// The hashes of all short runs of tokens in a file, sorted and each once.
using Fragments = std::vector<std::uint64_t>;

/// Cuts code into fragments that do not depend on the author's names, on comments and spacing, or
/// on braces, qualifiers and the choice of integer type.
class Fragmenter {
 public:
  /// What the stub has is nobody's own code, and is left out of every file.
  explicit Fragmenter(const std::vector<Token>& stub) { given_ = cut(stub); }

  Fragments cut(const std::vector<Token>& tokens);

 private:
  /// A token's hash, and whether its author was free to choose it.
  struct Symbol {
    std::uint64_t hash = 0;
    bool is_name = false;
  };

  std::vector<Symbol> symbols_of(const std::vector<Token>& tokens);
  bool is_reserved(const std::string& word);

  Fragments given_;
  /// The lists of reserved words are slow to search.
  std::map<std::string, bool> reserved_;
};

}  // namespace gpulab
