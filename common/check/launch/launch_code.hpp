#pragma once

#include "check/kind/kind.hpp"
#include "run/cpp_answer.hpp"

namespace gpulab::launch {

/// The C++ part of an answer, compiled. Both functions throw `std::runtime_error` where the fault
/// is the machine's. The kind and the source must outlive this.
class LaunchCode {
 public:
  LaunchCode(const Kind& kind, const Source& source);

  /// A `Planner`. It makes all the calls in one worker.
  [[nodiscard]] Planning plan(const std::vector<const Trial*>& trials,
                              std::optional<Target> target) const;

 private:
  const Kind& kind_;
  const Source& source_;
  CppAnswer answer_;
};

}  // namespace gpulab::launch
