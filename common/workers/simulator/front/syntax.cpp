#include "workers/simulator/front/syntax.hpp"

#include <clang/AST/ASTContext.h>

#include <limits>

namespace gpulab::simulator::syntax {

clang::QualType lane_type(const clang::Expr& value) {
  const auto* vector = value.getType()->getAs<clang::VectorType>();
  return vector == nullptr ? value.getType() : vector->getElementType();
}

std::uint64_t integer_bits(const clang::ASTContext& tree, clang::QualType type) {
  if (const auto* vector = type->getAs<clang::VectorType>()) {
    type = vector->getElementType();
  }
  return type->isIntegerType() && !type->isBooleanType() ? tree.getTypeSize(type) : 0;
}

std::string callee_name(const clang::Stmt& node) {
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&node);
  const clang::FunctionDecl* callee = call == nullptr ? nullptr : call->getDirectCallee();
  return callee == nullptr ? "" : callee->getNameAsString();
}

const clang::BinaryOperator* as_operator(const clang::Stmt& node,
                                         std::initializer_list<clang::BinaryOperatorKind> kinds) {
  const auto* value = llvm::dyn_cast<clang::Expr>(&node);
  const auto* binary = value == nullptr
                           ? nullptr
                           : llvm::dyn_cast<clang::BinaryOperator>(value->IgnoreParenImpCasts());
  return binary != nullptr && llvm::is_contained(kinds, binary->getOpcode()) ? binary : nullptr;
}

const clang::VarDecl* as_variable(const clang::Stmt& node) {
  const auto* value = llvm::dyn_cast<clang::Expr>(&node);
  const auto* name =
      value == nullptr ? nullptr : llvm::dyn_cast<clang::DeclRefExpr>(value->IgnoreParenImpCasts());
  return name == nullptr ? nullptr : llvm::dyn_cast<clang::VarDecl>(name->getDecl());
}

std::string base_name(const clang::Expr& place) {
  for (const clang::Stmt* part = &place; part != nullptr;
       part = part->children().empty() ? nullptr : *part->child_begin()) {
    if (const clang::VarDecl* variable = as_variable(*part)) {
      return variable->getNameAsString();
    }
  }
  return {};
}

std::optional<double> constant_value(const clang::ASTContext& tree, const clang::Expr& value) {
  // Clang's header spells NAN as the bits of INT_MAX, which its evaluator does not look into.
  if (const auto* bits = llvm::dyn_cast<clang::AsTypeExpr>(value.IgnoreParenCasts());
      bits != nullptr && bits->getType()->isFloatingType() &&
      constant_value(tree, *bits->getSrcExpr()) == std::numeric_limits<int>::max()) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  clang::Expr::EvalResult result;
  if (!value.IgnoreParenCasts()->EvaluateAsRValue(result, tree)) {
    return std::nullopt;
  }
  if (result.Val.isInt()) {
    return result.Val.getInt().roundToDouble(result.Val.getInt().isSigned());
  }
  return result.Val.isFloat() ? std::optional(result.Val.getFloat().convertToDouble())
                              : std::nullopt;
}

void Definitions::collect(const clang::Stmt& node) {
  if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&node)) {
    for (const clang::Decl* declaration : declarations->decls()) {
      if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
          variable != nullptr && variable->hasInit()) {
        values_[variable].push_back(variable->getInit());
      }
    }
  } else if (const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&node);
             binary != nullptr && binary->isAssignmentOp()) {
    if (const clang::VarDecl* variable = as_variable(*binary->getLHS())) {
      values_[variable].push_back(binary->isCompoundAssignmentOp() ? binary : binary->getRHS());
    }
  }
  for (const clang::Stmt* child : node.children()) {
    if (child != nullptr) {
      collect(*child);
    }
  }
}

bool Definitions::feeds(const clang::Stmt& value, Test test) const {
  // Keeps the search short in generated code.
  constexpr std::size_t most_steps = 300;
  std::set<const clang::VarDecl*> seen;
  std::vector<const clang::Stmt*> found{&value};
  for (std::size_t next = 0; next < std::min(found.size(), most_steps); ++next) {
    const clang::Stmt* node = found[next];
    if (node == nullptr) {
      continue;
    }
    if (test(*node)) {
      return true;
    }
    found.insert(found.end(), node->child_begin(), node->child_end());
    if (const auto known = values_.find(as_variable(*node));
        known != values_.end() && seen.insert(known->first).second) {
      const auto count = static_cast<std::ptrdiff_t>(std::min(known->second.size(), most_steps));
      found.insert(found.end(), known->second.begin(), known->second.begin() + count);
    }
  }
  return false;
}

const clang::Expr& Definitions::resolve(const clang::Expr& value) const {
  const auto known = values_.find(as_variable(value));
  const bool single = known != values_.end() && known->second.size() == 1;
  return *(single ? known->second.front() : &value)->IgnoreParenImpCasts();
}

}  // namespace gpulab::simulator::syntax
