#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/text/text.hpp"
#include "course/course.hpp"

namespace gpulab::test {

inline std::string without_spacing(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
  return text;
}

/// The exercises whose solution's last body is in `text`, as it is written or without its comments.
inline std::vector<std::string> solutions_in(const std::string& text) {
  const Course course = Course::built_in();
  const std::string packed = without_spacing(text);
  std::vector<std::string> names;
  for (const Exercise& exercise : course.exercises()) {
    const Source solution = course.load(course.solution_path(exercise));
    std::size_t open = 0;
    for (std::size_t index = 0; index < solution.tokens.size(); ++index) {
      if (solution.tokens[index].text == "{") {
        open = std::exchange(index, closing_bracket(solution.tokens, index));
      }
    }
    std::string code;
    for (std::size_t index = open; index < solution.tokens.size(); ++index) {
      code += solution.tokens[index].text;
    }
    const std::string written = solution.text.substr(solution.tokens.at(open).offset);
    if (contains(packed, code) || contains(packed, without_spacing(written))) {
      names.push_back(exercise.name);
    }
  }
  return names;
}

}  // namespace gpulab::test
