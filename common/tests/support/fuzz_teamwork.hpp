#pragma once

#include "tests/support/fuzz_statements.hpp"

namespace gpulab::test::fuzz {

/// Writes the parts of a kernel in which a whole group works together, between barriers.
/// The kernel has `lid` and `group` for its flat indices, and `scratch` and `staged` with a `uint`
/// for each work-item, in local and in global memory.
class Teamwork {
 public:
  Teamwork(Random& random, Statements& body, std::string kernel, unsigned group_size)
      : random_(random), body_(body), kernel_(std::move(kernel)), group_size_(group_size) {}

  /// `depth` limits how far it nests in loops and branches that all of a group take alike.
  void phase(int depth);
  /// The local variables of the phases so far. They belong at the top of the kernel.
  [[nodiscard]] const std::string& declarations() const { return declarations_; }
  /// The functions that they call.
  [[nodiscard]] const std::string& helpers() const { return helpers_; }

 private:
  Place declare_local(const ShapePointer& shape);
  void exchange_in_local();
  void exchange_in_global();
  void exchange_in_helper();
  void reduce();
  void count();
  void copy_in();
  void copy_out();

  Random& random_;
  Statements& body_;
  std::string kernel_;
  unsigned group_size_;
  std::string declarations_;
  std::string helpers_;
};

}  // namespace gpulab::test::fuzz
