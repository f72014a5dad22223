#include "workers/simulator/front/suspects.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>

#include <cmath>

#include "workers/simulator/front/syntax.hpp"

namespace gpulab::simulator {
namespace syntax {
namespace {

using Kind = Suspect::Kind;
using clang::BinaryOperator;
using clang::Expr;
using clang::Stmt;

bool reads_a_cell(const Stmt& node) {
  const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&node);
  return llvm::isa<clang::ArraySubscriptExpr>(node) || callee_name(node).starts_with("vload") ||
         (unary != nullptr && unary->getOpcode() == clang::UO_Deref);
}

bool asks_own_id(const Stmt& node) {
  const std::string name = callee_name(node);
  return name == "get_global_id" || name == "get_local_id";
}

/// A difference, or a signed variable that meets an unsigned one.
bool may_wrap(const Stmt& node) {
  const auto* cast = llvm::dyn_cast<clang::CastExpr>(&node);
  return as_operator(node, {clang::BO_Sub, clang::BO_SubAssign}) != nullptr ||
         (cast != nullptr && cast->getType()->isUnsignedIntegerType() &&
          cast->getSubExpr()->getType()->isSignedIntegerType() &&
          !llvm::isa<clang::IntegerLiteral>(cast->getSubExpr()->IgnoreParens()));
}

/// The value that a cast or a convert_ function takes, or null.
const Expr* converted_value(const Expr& value) {
  if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(&value)) {
    return cast->getCastKind() == clang::CK_FloatingToIntegral ||
                   cast->getCastKind() == clang::CK_IntegralToFloating ||
                   cast->getCastKind() == clang::CK_IntegralCast
               ? cast->getSubExpr()
               : nullptr;
  }
  const auto* call = llvm::dyn_cast<clang::CallExpr>(&value);
  return call != nullptr && call->getNumArgs() == 1 && callee_name(value).starts_with("convert_")
             ? call->getArg(0)
             : nullptr;
}

/// The attribute's name differs between versions of Clang, and the way of calling does not.
bool is_kernel_declaration(const clang::FunctionDecl& function) {
  const clang::CallingConv way = function.getType()->castAs<clang::FunctionType>()->getCallConv();
  return way != clang::CC_C && way != clang::CC_SpirFunction;
}

class SuspectSearch {
 public:
  SuspectSearch(const clang::FunctionDecl& function, std::vector<Suspect>& suspects)
      : tree_(function.getASTContext()),
        definitions_(*function.getBody()),
        kernel_(is_kernel_declaration(function) ? function.getNameAsString() : ""),
        suspects_(suspects) {}

  void search(const Stmt& body) {
    visit(body);
    for (const auto& [name, stores] : local_stores_) {
      if (stores.size() == 1 && stores.front().loop_line == 0) {
        suspects_.push_back(stores.front());
      }
    }
  }

 private:
  void visit(const Stmt& node) {
    const int outer_loop = loop_line_;
    if (llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt>(node)) {
      loop_line_ = line_at(node);
    }
    if (const auto* value = llvm::dyn_cast<Expr>(&node)) {
      look_at_value(*value);
    } else if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(&node)) {
      const std::string name = callee_name(*choice->getCond()->IgnoreParenImpCasts());
      add_if(name == "any" || name == "all", Kind::one_way_for_all_lanes, node, name);
    } else if (const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&node)) {
      for (const clang::Decl* declaration : declarations->decls()) {
        if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
            variable != nullptr && variable->hasInit()) {
          look_at_definition(*variable, *variable->getInit());
        }
      }
    }
    for (const Stmt* child : node.children()) {
      if (child != nullptr) {
        visit(*child);
      }
    }
    loop_line_ = outer_loop;
  }

  void look_at_value(const Expr& value) {
    if (const Expr* source = converted_value(value)) {
      look_at_conversion(value, *source);
    }
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&value)) {
      look_at_call(*call);
    } else if (const auto* binary = llvm::dyn_cast<BinaryOperator>(&value)) {
      if (binary->isComparisonOp()) {
        look_at_comparison(*binary);
      } else if (binary->isAssignmentOp()) {
        look_at_assignment(*binary);
      }
      look_at_arithmetic(*binary);
    } else if (const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&value);
               unary != nullptr && unary->isIncrementDecrementOp()) {
      look_at_update(*unary->getSubExpr(), value);
      const clang::VarDecl* counter = as_variable(*unary->getSubExpr());
      add_if(counter != nullptr && is_narrow(counter->getType()), Kind::narrow_counter, value,
             base_name(value));
    } else if (const auto* cell = llvm::dyn_cast<clang::ArraySubscriptExpr>(&value)) {
      add_if(cell->getType().isVolatileQualified(), Kind::volatile_access, value, base_name(value));
      add_if(definitions_.feeds(*cell->getIdx(), [&](const Stmt& part) { return is_char(part); }),
             Kind::signed_byte_index, value, base_name(value));
    } else if (llvm::isa<clang::CastExpr>(value) && value.getType()->isPointerType()) {
      const auto* vector = value.getType()->getPointeeType()->getAs<clang::VectorType>();
      add_if(vector != nullptr && vector->getNumElements() == 3 &&
                 llvm::cast<clang::CastExpr>(value).getCastKind() == clang::CK_BitCast,
             Kind::pointer_to_three_lanes, value);
    }
  }

  void look_at_conversion(const Expr& result, const Expr& source) {
    const std::string name = callee_name(result);
    const Expr& origin = definitions_.resolve(source);
    if (lane_type(result)->isFloatingType()) {
      const auto is_wide_cell = [&](const Stmt& part) {
        return reads_a_cell(part) && integer_bits(tree_, llvm::cast<Expr>(part).getType()) >= 32;
      };
      add_if(
          integer_bits(tree_, source.getType()) >= 32 && definitions_.feeds(source, is_wide_cell),
          Kind::integer_in_float, result);
      add_if(integer_bits(tree_, origin.getType()) != 0 && has_quotient(origin),
             Kind::integer_quotient, result);
      return;
    }
    add_if(!name.empty() && name.find("_sat") == std::string::npos &&
               integer_bits(tree_, result.getType()) == 8,
           Kind::unsaturated, result, name);
    if (!lane_type(source)->isFloatingType() || name.find("_rt") != std::string::npos) {
      return;
    }
    const bool adds_half = definitions_.feeds(source, [&](const Stmt& part) {
      const BinaryOperator* sum = as_operator(part, {clang::BO_Add});
      return sum != nullptr && constant_value(tree_, *sum->getRHS()) == 0.5;
    });
    const bool rounded = definitions_.feeds(source, [](const Stmt& part) {
      return llvm::is_contained({"round", "rint", "floor", "ceil"}, callee_name(part));
    });
    add_if(adds_half, Kind::ties_away, result, "Adding 0.5");
    add_if(!rounded, Kind::dropped_fraction, result);
  }

  void look_at_call(const clang::CallExpr& call) {
    const std::string name = callee_name(call);
    add_if(name.ends_with("mem_fence"), Kind::fence, call, name);
    add_if(name == "round", Kind::ties_away, call, name);
    if ((name != "clamp" && name != "max" && name != "min") || call.getNumArgs() < 2 ||
        integer_bits(tree_, call.getType()) == 0) {
      return;
    }
    const bool zero_first = constant_value(tree_, *call.getArg(0)) == 0;
    const Expr& value = *call.getArg(zero_first ? 1 : 0);
    const bool from_zero = zero_first || constant_value(tree_, *call.getArg(1)) == 0;
    // What a helper is given may have wrapped round in its caller.
    const bool wraps =
        definitions_.feeds(value, may_wrap) ||
        (kernel_.empty() && llvm::isa_and_nonnull<clang::ParmVarDecl>(as_variable(value)));
    add_if(wraps && lane_type(call)->isUnsignedIntegerType() && from_zero != (name == "min"),
           Kind::unsigned_below_zero, call, name);
    // A coordinate may hold a product too, a tile's origin, but its upper bound does not.
    const auto is_product = [](const Stmt& part) {
      return as_operator(part, {clang::BO_Mul}) != nullptr;
    };
    add_if(name == "clamp" && call.getNumArgs() == 3 && definitions_.feeds(value, is_product) &&
               definitions_.feeds(*call.getArg(2), is_product),
           Kind::clamped_index, call);
  }

  void look_at_comparison(const BinaryOperator& test) {
    const std::optional<double> bound = constant_value(tree_, *test.getRHS());
    if (!bound) {
      return;
    }
    const Expr& value = *test.getLHS();
    add_if(std::isnan(*bound), Kind::compared_with_nan, test);
    add_if(*bound == 0 && as_operator(test, {clang::BO_LT, clang::BO_GE}) != nullptr &&
               lane_type(value)->isUnsignedIntegerType(),
           Kind::unsigned_below_zero, test, "the test");
    add_if(*bound == 1 && test.isEqualityOp() && is_mask(value), Kind::mask_against_one, test);
    add_if((*bound == 32 || *bound == 31) && test.isRelationalOp() &&
               definitions_.feeds(
                   value,
                   [](const Stmt& part) { return callee_name(part).starts_with("get_local_"); }) &&
               !definitions_.feeds(value, reads_a_cell),
           Kind::warp_test, test);
  }

  void look_at_arithmetic(const BinaryOperator& step) {
    const Expr& left = *step.getLHS();
    const Expr& right = *step.getRHS();
    if (as_operator(step, {clang::BO_Add, clang::BO_Sub, clang::BO_Mul, clang::BO_AddAssign})) {
      add_if(step.getType()->isVectorType() && integer_bits(tree_, step.getType()) == 8,
             Kind::narrow_vector_arithmetic, step);
      add_if(step.getOpcode() != clang::BO_Sub && (is_mask(left) || is_mask(right)),
             Kind::mask_as_number, step);
    }
    if (as_operator(step, {clang::BO_Shr, clang::BO_ShrAssign})) {
      const clang::VarDecl* shifted = as_variable(left);
      add_if(shifted != nullptr && shifted->getType()->isSignedIntegerType(), Kind::signed_shift,
             step, base_name(left));
    }
    if (as_operator(step, {clang::BO_Shr, clang::BO_And})) {
      const Expr* source = converted_value(definitions_.resolve(left));
      add_if(source != nullptr && lane_type(*source)->isFloatingType() &&
                 reads_a_cell(definitions_.resolve(*source)),
             Kind::converted_bits, step);
      const auto* sum = llvm::dyn_cast<BinaryOperator>(right.IgnoreImpCasts());
      add_if(
          step.getOpcode() == clang::BO_And && sum != nullptr && sum->getOpcode() == clang::BO_Add,
          Kind::sum_in_mask, step);
    }
  }

  void look_at_assignment(const BinaryOperator& assignment) {
    const Expr& place = *assignment.getLHS();
    const Expr& value = *assignment.getRHS();
    if (const clang::VarDecl* variable = as_variable(place)) {
      look_at_definition(*variable, assignment.isCompoundAssignmentOp() ? assignment : value);
    } else {
      add_if(is_mask(value), Kind::mask_as_number, assignment);
    }
    const BinaryOperator* sum = as_operator(value, {clang::BO_Add});
    if (assignment.isCompoundAssignmentOp() ||
        (sum != nullptr && (is_same(place, *sum->getLHS()) || is_same(place, *sum->getRHS())))) {
      look_at_update(place, value);
    } else if (place.getType().getAddressSpace() == clang::LangAS::opencl_local) {
      local_stores_[base_name(place)].push_back(
          {Kind::one_cell_each, line_at(assignment), base_name(place), loop_line_, kernel_});
    }
  }

  void look_at_definition(const clang::VarDecl& variable, const Expr& value) {
    if (!is_narrow(variable.getType())) {
      return;
    }
    add_if(as_operator(value, {clang::BO_Add, clang::BO_Mul, clang::BO_AddAssign}) != nullptr &&
               definitions_.feeds(value, reads_a_cell),
           Kind::narrow_sum, value, variable.getNameAsString());
    add_if(callee_name(*value.IgnoreParenCasts()) == "get_global_id", Kind::narrow_counter, value,
           variable.getNameAsString());
  }

  void look_at_update(const Expr& place, const Expr& value) {
    const clang::LangAS space = place.getType().getAddressSpace();
    if (space != clang::LangAS::opencl_local && space != clang::LangAS::opencl_global) {
      return;
    }
    const auto* cell = llvm::dyn_cast<clang::ArraySubscriptExpr>(place.IgnoreParens());
    // A helper may get the id as a parameter.
    const bool shared = as_variable(place) != nullptr ||
                        (cell != nullptr && definitions_.feeds(*cell->getIdx(), reads_a_cell)) ||
                        (!kernel_.empty() && !definitions_.feeds(place, asks_own_id));
    const auto is_other_cell = [&](const Stmt& part) {
      const auto* other = llvm::dyn_cast<clang::ArraySubscriptExpr>(&part);
      return other != nullptr && base_name(*other) == base_name(place) && !is_same(*other, place);
    };
    add_if(shared || !definitions_.feeds(value, is_other_cell),
           !shared                              ? Kind::own_update
           : lane_type(place)->isFloatingType() ? Kind::shared_float_update
                                                : Kind::shared_update,
           place, base_name(place));
  }

  [[nodiscard]] bool is_narrow(clang::QualType type) const {
    const std::uint64_t bits = integer_bits(tree_, type);
    return bits == 8 || bits == 16;
  }

  [[nodiscard]] bool is_char(const Stmt& node) const {
    const auto* value = llvm::dyn_cast<Expr>(&node);
    return value != nullptr && value->getType()->isSignedIntegerType() &&
           integer_bits(tree_, value->getType()) == 8;
  }

  [[nodiscard]] bool is_mask(const Expr& value) const {
    const Expr& origin = definitions_.resolve(value);
    const auto* test = llvm::dyn_cast<BinaryOperator>(&origin);
    return origin.getType()->isVectorType() &&
           ((test != nullptr && (test->isComparisonOp() || test->isLogicalOp())) ||
            llvm::is_contained({"isnan", "isinf", "isfinite", "isnormal"}, callee_name(origin)));
  }

  /// A quotient, alone or as a term.
  [[nodiscard]] static bool has_quotient(const Expr& value) {
    const BinaryOperator* sum = as_operator(value, {clang::BO_Add, clang::BO_Sub});
    return as_operator(value, {clang::BO_Div}) != nullptr ||
           (sum != nullptr && as_operator(*sum->getRHS(), {clang::BO_Div}) != nullptr);
  }

  [[nodiscard]] bool is_same(const Expr& one, const Expr& other) const {
    llvm::FoldingSetNodeID first;
    llvm::FoldingSetNodeID second;
    one.IgnoreParenImpCasts()->Profile(first, tree_, true);
    other.IgnoreParenImpCasts()->Profile(second, tree_, true);
    return first == second;
  }

  [[nodiscard]] int line_at(const Stmt& node) const {
    const clang::SourceManager& sources = tree_.getSourceManager();
    const auto* value = llvm::dyn_cast<Expr>(&node);
    return static_cast<int>(sources.getPresumedLineNumber(
        sources.getExpansionLoc(value == nullptr ? node.getBeginLoc() : value->getExprLoc())));
  }

  void add_if(bool holds, Kind kind, const Stmt& where, std::string name = {}) {
    constexpr std::size_t most_suspects = 1000;
    if (holds && suspects_.size() < most_suspects) {
      suspects_.push_back({kind, line_at(where), std::move(name), loop_line_, kernel_});
    }
  }

  const clang::ASTContext& tree_;
  Definitions definitions_;
  std::string kernel_;
  std::vector<Suspect>& suspects_;
  int loop_line_ = 0;
  std::map<std::string, std::vector<Suspect>> local_stores_;
};

}  // namespace
}  // namespace syntax

std::vector<Suspect> find_suspects(const clang::ASTContext& tree) {
  std::vector<Suspect> suspects;
  for (const clang::Decl* declaration : tree.getTranslationUnitDecl()->decls()) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (function != nullptr && function->doesThisDeclarationHaveABody()) {
      syntax::SuspectSearch(*function, suspects).search(*function->getBody());
    }
  }
  return suspects;
}

}  // namespace gpulab::simulator
