#pragma once

#include <vector>

/// A sum, difference or product of vectors and numbers that has not been computed yet: a tree.
/// With `Expression x(xs), y(ys)`, the text `2.5f * x + y` builds one of five nodes.
struct Expression {
  enum class Kind { vector, number, operation };

  /// Refers to the vector, and does not copy it.
  explicit Expression(const std::vector<float>& values) : kind(Kind::vector), values(&values) {}
  Expression(float number) : kind(Kind::number), number(number) {}
  Expression(const Expression& left, char symbol, const Expression& right)
      : kind(Kind::operation), symbol(symbol), operands{left, right} {}

  Kind kind;
  /// For a vector. Two nodes with the same pointer stand for the same vector.
  const std::vector<float>* values = nullptr;
  /// For a number.
  float number = 0;
  /// For an operation: '+', '-' or '*', and its left and right side.
  char symbol = 0;
  std::vector<Expression> operands;
};

inline Expression operator+(const Expression& a, const Expression& b) { return {a, '+', b}; }
inline Expression operator-(const Expression& a, const Expression& b) { return {a, '-', b}; }
inline Expression operator*(const Expression& a, const Expression& b) { return {a, '*', b}; }
