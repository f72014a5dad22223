#pragma once

#include <algorithm>
#include <cstring>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/image/image.hpp"
#include "exercise/cases.hpp"
#include "exercise/plan.hpp"
#include "exercise/random.hpp"
#include "exercise/tolerance.hpp"
#include "exercise/values.hpp"

namespace gpulab {

struct Expectation {
  BufferId buffer;
  std::vector<double> values;
  /// Empty when every value must be exact.
  std::vector<double> errors;
  /// Only shown to explain a failure of another expectation.
  bool advisory = false;
  /// The number of steps that had been laid out when it was made.
  std::size_t after_steps = 0;
};

/// One case being laid out by an exercise: its buffers, its launches and what must come of them.
class Trial {
 public:
  Trial(const Case& shape, Random random) : shape_(shape), random_(random) {}

  [[nodiscard]] const Case& shape() const { return shape_; }
  Random& random() { return random_; }

  /// `count` values of the case's kind of data.
  template <class T>
  std::vector<T> values(std::size_t count) {
    const Bytes bytes = draw(element_of<T>(), count);
    std::vector<T> drawn(count);
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<std::uint8_t*>(drawn.data()));
    return drawn;
  }

  /// A picture of the case's size and kind of data, with 1 or 4 channels.
  Image image(int channels);

  /// Gives the case this RGBA picture's size, and has `image` return it in place of drawn values.
  void use_picture(Image picture);
  [[nodiscard]] bool has_read_picture() const { return has_read_picture_; }

  /// Has a call of `values`, counted from 0, return this content if it asks for that type and size.
  void use_values(std::size_t call, Buffer content) { given_[call] = std::move(content); }
  [[nodiscard]] std::size_t calls_of_values() const { return calls_of_values_; }

  /// A buffer that the kernel must leave as it is.
  template <class T>
  BufferId input(const std::vector<T>& content, Layout layout = {}) {
    return add({.element = element_of<T>(), .bytes = bytes_of(content), .read_only = true}, layout);
  }

  /// A buffer with a starting content that the kernel may change.
  template <class T>
  BufferId updated(const std::vector<T>& content, Layout layout = {}) {
    return add({.element = element_of<T>(), .bytes = bytes_of(content)}, layout);
  }

  /// A buffer that starts poisoned. With no `expect`, it is room for intermediate results.
  template <class T>
  BufferId output(std::size_t count, Layout layout = {}) {
    constexpr Element element = element_of<T>();
    return add({.element = element, .bytes = poison(element, count), .poisoned = true}, layout);
  }

  /// The argument for a `read_only image2d_t`. Its levels read as floats from 0 to 1.
  BufferId input_image(const Image& picture);
  /// The same for a `write_only image2d_t`, with 1 or 4 channels. It starts poisoned, and `expect`
  /// takes its levels from 0 to 255.
  BufferId output_image(uint width, uint height, int channels);

  /// Launches the exercise's first kernel.
  void launch(const Range& range, std::vector<Argument> arguments);
  void launch(std::string kernel, const Range& range, std::vector<Argument> arguments);

  /// Calls a host answer or launch code. Its parameters of data take these arguments in turn.
  void call(std::vector<Argument> arguments) { launch({}, std::move(arguments)); }

  /// Has the host scan `uint`s between two launches, so that the student need not.
  /// A destination with one more cell than the source receives the total in it.
  void exclusive_scan(BufferId source, BufferId destination);

  /// What the buffer must hold after the last step: exact values, or `Estimate`s.
  template <class T>
  void expect(BufferId buffer, const std::vector<T>& values) {
    add(expectation(buffer, values));
  }

  /// What the usual way leaves in a buffer. Another way costs nothing if the results are right.
  /// If the buffer is expected or suggested again later, this is for the steps so far.
  template <class T>
  void suggest(BufferId buffer, const std::vector<T>& values) {
    Expectation suggestion = expectation(buffer, values);
    suggestion.advisory = true;
    add(std::move(suggestion));
  }

  [[nodiscard]] const Plan& plan() const { return plan_; }
  /// Of all its buffers.
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] const Layout& layout(BufferId buffer) const { return layouts_.at(buffer.index); }
  [[nodiscard]] const std::vector<Expectation>& expectations() const { return expectations_; }

  BufferId add(Buffer buffer, Layout layout);
  void add(Expectation expectation);
  /// Gives the launches that name no kernel this one.
  void name_default_kernel(const std::string& kernel);

  void name_buffer(BufferId buffer, std::string name) {
    plan_.buffers.at(buffer.index).name = std::move(name);
  }
  /// Has launch code turn this plan into its own, which must begin with the same buffers.
  void follow(const std::function<Plan(Plan)>& planner);
  /// Gives the plan inputs that the reference has not seen, so that nothing is expected any more.
  void use_unforeseen(Plan plan) {
    plan_ = std::move(plan);
    expectations_.clear();
  }
  /// What `--case` takes: "ragged-sizes-2".
  [[nodiscard]] const std::string& name() const { return name_; }
  void set_name(std::string name) { name_ = std::move(name); }
  /// The case's first step as the exercise laid it out: for launch code, its call.
  [[nodiscard]] const Step& first_call() const { return call_ ? *call_ : plan_.steps.at(0); }

 private:
  Bytes draw(Element element, std::size_t count);

  template <class T>
  static Bytes bytes_of(const std::vector<T>& content) {
    return to_bytes(content.data(), content.size() * sizeof(T));
  }

  template <class T>
  static Expectation expectation(BufferId buffer, const std::vector<T>& values) {
    return {buffer, {values.begin(), values.end()}, {}};
  }

  static Expectation expectation(BufferId buffer, const std::vector<Estimate>& estimates);

  Case shape_;
  Random random_;
  std::string name_;
  std::map<std::size_t, Buffer> given_;
  std::size_t calls_of_values_ = 0;
  std::optional<Image> picture_;
  bool has_read_picture_ = false;
  Plan plan_;
  std::optional<Step> call_;
  std::vector<Layout> layouts_;
  std::vector<Expectation> expectations_;
};

}  // namespace gpulab
