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
  /// Of that check too, as `obstacle_in` gives it. Empty if the record does not have it.
  std::string obstacle{};

  [[nodiscard]] bool is_started() const {
    return state != State::missing && state != State::not_started;
  }
};

struct Tally {
  std::size_t passed = 0;
  std::size_t all = 0;
};

/// What stands between a result and full marks, as one word: "none", "serial", the key of the first
/// limit that it is over, or "faults" if it is not yet right and safe.
std::string obstacle_in(const Result& result);

Standing standing_of(const Course& course, const Exercise& exercise);
void record_check(const Course& course, const Source& source, const Result& result);
/// The first of the selection that has not passed and is no skipped warm-up, or null.
const Exercise* next_exercise(const Course& course, const Selection& selection);
/// Warm-ups count only in a selection that has nothing else.
Tally tally_of(const Course& course, Selection selection);

/// Each obstacle has its own row of hints.
std::size_t hints_seen(const Course& course, const Exercise& exercise, const std::string& obstacle);
void record_hints_seen(const Course& course, const Exercise& exercise, const std::string& obstacle,
                       std::size_t count);

/// The least that other answers with full marks have taken of a limit, before the last one.
std::optional<std::uint64_t> earlier_best(const Course& course, const std::string& exercise,
                                          const MeasuredCost& cost);

}  // namespace gpulab
