#pragma once

#include <functional>
#include <string>
#include <vector>

#include "check/checker.hpp"
#include "course/course.hpp"
#include "grader/authoring/verdict_table.hpp"

namespace gpulab {

/// One thing that must hold of an exercise before it is fit to hand out.
struct Proof {
  enum class Kind : std::uint8_t {
    papers,
    stub,
    solution,
    lazy_answer,
    serial_answer,
    wrong_variant,
    right_variant,
    mutant
  };

  Kind kind{};
  const Exercise* exercise = nullptr;
  /// Returns what is amiss, or nothing.
  std::function<std::string(Checker&)> attempt;
};

/// `mutants` is the size of a sample that the seed picks; a larger number takes them all.
/// Proofs that the settings rule out are left out. Those of the solution and the variants add their
/// results to `verdicts`, if it is given, and are checked at `pace`.
std::vector<Proof> proofs_for(const Course& course, const Exercise& exercise,
                              const CheckSettings& settings, std::size_t mutants,
                              VerdictTable* verdicts = nullptr, Pace pace = Pace::thrifty);

}  // namespace gpulab
