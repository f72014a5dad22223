#pragma once

#include "course/term_rules.hpp"
#include "judge/result.hpp"

namespace gpulab {

/// What a person has decided about a mark. It stands beside the results, and changes none.
struct Adjustment {
  enum class Kind : std::uint8_t { comment, set, add };

  /// An exercise, an item that is marked by hand, or empty for the total.
  std::string target;
  Kind kind{};
  double points = 0;
  std::string comment{};
  std::string by{};
  /// The answer is not the one for which it was made.
  bool is_outdated = false;

  /// "reduce_sum: set to 8. Only a typing error. (AB)".
  [[nodiscard]] std::string text() const;
};

struct Lateness {
  bool is_late = false;
  /// Nothing if that is not known.
  std::optional<std::chrono::seconds> by{};
  /// What is taken off, in per cent of the exercises' points.
  double percent = 0;

  /// "2 days 3 hours late", or nothing.
  [[nodiscard]] std::string text() const;
};

struct StudentResults {
  std::string id;
  std::string name;
  /// In the selection's order.
  std::vector<Result> results;
  /// By exercise, the SHA-256 of the file that was graded.
  std::map<std::string, std::string> sources{};
  std::vector<HandItem> by_hand{};
  std::vector<Adjustment> adjustments{};
  Lateness lateness{};
  /// About the files, for the feedback.
  std::vector<std::string> notes{};
};

/// The marks that count. docs/term.md gives the order of the steps.
struct FinalMarks {
  /// In the order of the results, and of the items that are marked by hand.
  std::vector<Total> exercises;
  std::vector<Total> by_hand;
  double late_penalty = 0;
  Total total;
};

FinalMarks final_marks(const StudentResults& student);
/// Whether anything but the results bears on the mark.
bool is_more_than_automatic(const StudentResults& student);

}  // namespace gpulab
