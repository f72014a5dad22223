#pragma once

#include <functional>

#include "judge/evidence.hpp"

namespace gpulab {

/// What surrounds a fault, so that advice can check its premise. Without evidence nothing is known,
/// and each question is answered with no.
struct Scene {
  using SuspectTest = std::function<bool(const Suspect&)>;

  const Evidence* evidence = nullptr;
  const Trial* trial = nullptr;
  /// The launch, as an index into the plan's steps.
  std::size_t step = 0;

  /// The first of the kind that passes the test, or null. It may stand in any kernel.
  [[nodiscard]] const Suspect* any_suspect(Suspect::Kind kind, const SuspectTest& test = {}) const;
  /// The same in the launch's kernel or in a helper.
  [[nodiscard]] const Suspect* suspect(Suspect::Kind kind, const SuspectTest& test = {}) const;
  /// Whether a token of the code starts so. Line 0 stands for any line.
  [[nodiscard]] bool mentions(std::string_view start, int line = 0) const;
  [[nodiscard]] bool forbids_barriers() const;
  /// Whether the work-item exists only because the launch was rounded up.
  [[nodiscard]] bool is_spare(const Triple& global_id) const;
  [[nodiscard]] bool has_spare_items() const;
  /// Whether the case has no float in its buffers or its arguments.
  [[nodiscard]] bool is_all_integers() const;
};

}  // namespace gpulab
