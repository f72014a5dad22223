#pragma once

#include <optional>

#include "course/course.hpp"
#include "judge/result.hpp"

// What a student has reached, kept in .gpulab/ in the tree. It is a convenience and never a mark,
// so a record that cannot be read or written is passed over.

namespace gpulab {

struct Standing {
  enum class State : std::uint8_t { missing, not_started, edited, failing, passed };

  State state{};
  /// Of the last check, if the file has not changed since.
  std::optional<Points> points{};
};

Standing standing_of(const Course& course, const Exercise& exercise);
void record_check(const Course& course, const Source& source, const Result& result);
/// The first of the selection that has not passed, or null.
const Exercise* next_exercise(const Course& course, const Selection& selection);

std::size_t hints_seen(const Course& course, const Exercise& exercise);
void record_hints_seen(const Course& course, const Exercise& exercise, std::size_t count);

}  // namespace gpulab
