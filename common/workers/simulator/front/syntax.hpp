#pragma once

#include <clang/AST/Expr.h>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

// Small questions about Clang's syntax tree.
namespace gpulab::simulator::syntax {

/// A vector's lane, or a scalar itself.
clang::QualType lane_type(const clang::Expr& value);
/// The width of an integer or of each lane of integers; 0 for anything else.
std::uint64_t integer_bits(const clang::ASTContext& tree, clang::QualType type);

/// Empty if it is no call.
std::string callee_name(const clang::Stmt& node);
/// The operator that it is, brackets and implicit casts aside, if that is one of these. Or null.
const clang::BinaryOperator* as_operator(const clang::Stmt& node,
                                         std::initializer_list<clang::BinaryOperatorKind> kinds);
/// The variable that it names, or null.
const clang::VarDecl* as_variable(const clang::Stmt& node);
/// The name before the square brackets, the star or the dot of a place.
std::string base_name(const clang::Expr& place);
/// The value of a constant, or of a vector that has it in all lanes.
std::optional<double> constant_value(const clang::ASTContext& tree, const clang::Expr& value);

/// All the values that a function gives each of its variables, wherever it does.
class Definitions {
 public:
  using Test = llvm::function_ref<bool(const clang::Stmt&)>;

  explicit Definitions(const clang::Stmt& body) { collect(body); }

  /// Whether the test holds for a part of the value, or of a value that it is computed from.
  [[nodiscard]] bool feeds(const clang::Stmt& value, Test test) const;
  /// The value itself, or for a variable that has only one, that one.
  [[nodiscard]] const clang::Expr& resolve(const clang::Expr& value) const;

 private:
  void collect(const clang::Stmt& node);

  std::map<const clang::VarDecl*, std::vector<const clang::Expr*>> values_;
};

}  // namespace gpulab::simulator::syntax
