#pragma once

#include "check/kind/kind.hpp"

namespace gpulab {

/// The exercise must outlive it.
std::unique_ptr<const Kind> kind_of(const Exercise& exercise);

/// A lab's definition, as the course takes it.
template <Exercise (*Define)()>
Exercise with_form() {
  Exercise exercise = Define();
  exercise.form = kind_of(exercise)->form();
  return exercise;
}

}  // namespace gpulab
