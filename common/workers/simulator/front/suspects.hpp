#pragma once

#include <vector>

#include "protocol/suspect.hpp"

namespace clang {
class ASTContext;
}

namespace gpulab::simulator {

/// Reads the syntax tree, which still has the signs and the brackets that LLVM's form has lost.
std::vector<Suspect> find_suspects(const clang::ASTContext& tree);

}  // namespace gpulab::simulator
