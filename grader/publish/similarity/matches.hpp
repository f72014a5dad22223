#pragma once

#include "exercise/exercise.hpp"
#include "grader/publish/similarity/fragments.hpp"

namespace gpulab {

/// Answers to one exercise that share much of their code, with each other or with a solution.
struct Match {
  const Exercise* exercise = nullptr;
  /// Places in the list of submissions.
  std::vector<std::size_t> students{};
  /// The solution's path in the kit, if they are like one.
  std::string solution{};
  /// How much of the shorter file the other has too. With a solution, the least of the students.
  unsigned percent = 0;
  /// The shared fragments, each counted by how rare it is in the rest of the class.
  std::size_t weight = 0;
};

/// The students who wrote each code.
using Authors = std::map<Fragments, std::vector<std::size_t>>;
/// By path in the kit.
using Solutions = std::map<std::string, Fragments>;

/// In no order: a match for each solution that was followed, one for each code that several
/// students have, and one for each code with its nearest other. So there are never many more
/// matches than students, and the work grows only in step with the class.
std::vector<Match> matches_among(const Exercise& exercise, const Authors& authors,
                                 const Solutions& solutions);

}  // namespace gpulab
