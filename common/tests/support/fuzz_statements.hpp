#pragma once

#include <functional>
#include <optional>

#include "tests/support/fuzz_expressions.hpp"

namespace gpulab::test::fuzz {

/// A function that a kernel may call. Its parameters start with `common_parameters`.
struct Helper {
  std::string name;
  ShapePointer result;
  std::vector<ShapePointer> values;
  /// Its last parameter points to this.
  ShapePointer pointee;
  /// Whether that lies in global memory rather than in private.
  bool far = false;
};

constexpr std::string_view common_parameters =
    "global const uint* in, global uint* totals, uint id, uint* callers_trail";

/// The cells of the buffer `totals`, which only atomics change.
constexpr unsigned total_cells = 10;

/// What the functions of one kernel share.
struct Definitions {
  std::vector<ShapePointer> structs;
  std::vector<Helper> helpers;
  std::vector<Place> constants;
};

/// Writes the body of one function, a statement to a line. The body needs a `uint` called `trail`,
/// into which it mixes values and the paths that it takes. All its loops end after a few rounds.
class Statements {
 public:
  /// Where the next statement stands.
  struct Context {
    std::vector<Place> places;
    /// Writes a way out of the function, if one is allowed.
    std::function<void()> leave{};
    /// Labels further down.
    std::vector<std::string> labels{};
    bool can_break = false;
    bool can_continue = false;
    /// Whether a loop may have a second entrance.
    bool tangled = true;
    /// A `local uint` that atomics may add to.
    std::string counter{};
  };

  Statements(Random& random, const Definitions& definitions, std::vector<Place> places);

  [[nodiscard]] const std::string& text() const { return text_; }
  Context& context() { return context_; }
  Expressions& expressions() { return expressions_; }

  void line(const std::string& text);
  std::string fresh_name(std::string_view stem);
  /// Indents what `inside` writes, and forgets what it adds to the context.
  void nest(const std::string& opening, const std::function<void()>& inside,
            const std::string& closing = "}");
  /// A few statements, with at most `depth` levels of control flow.
  void some(int depth);
  void declare_variable();
  /// Mixes all of it into `trail`.
  void observe(const Place& place);
  /// Gives all of it a value, without reading it.
  void fill(const Place& place);
  ShapePointer any_shape(bool arrays);

 private:
  // In fuzz_statements.cpp.
  void simple();
  void assign();
  void update();
  void swap_values();
  void copy_whole();
  void declare_pointer();
  void walk_array();
  void set_late();
  void pun();
  void store_vector();
  void atomic();
  void call();
  void mark_path();
  Place target();
  std::optional<Place> find_like(const Shape& shape, const std::string& space, bool writable);

  // In fuzz_control.cpp.
  void control(int depth);
  std::string busy_condition(int depth);
  void block(int depth);
  void loop_body(const std::string& round, int depth);
  void branch(int depth);
  void loop(int depth);
  void choose(int depth);
  void skip_ahead(int depth);
  void tangle(int depth);
  void jump();

  Random& random_;
  const Definitions& definitions_;
  Context context_;
  Expressions expressions_;
  std::string text_;
  std::size_t indent_ = 1;
  unsigned names_ = 0;
};

}  // namespace gpulab::test::fuzz
