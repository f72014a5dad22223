#include "course/scheme.hpp"

#include <algorithm>

namespace gpulab {

Scheme Scheme::with_points_for(const Exercise& exercise) {
  Scheme scheme;
  scheme.points[exercise.name] = exercise.points;
  return scheme;
}

double Scheme::points_of(const Exercise& exercise) const {
  if (const auto own = points.find(exercise.name); own != points.end()) {
    return own->second;
  }
  return exercise.is_warm_up ? 0 : exercise.points;
}

Selection Scheme::select(const Course& course, const std::vector<std::string>& selectors) const {
  const Selection all = course.select(selectors.empty() ? exercises : selectors);
  Selection marked = all;
  std::erase_if(marked, [&](const Exercise* exercise) {
    return leaves_out(*exercise) && std::ranges::none_of(selectors, [&](const auto& selector) {
             return course.is_own_name(*exercise, selector);
           });
  });
  return marked.empty() ? all : marked;
}

}  // namespace gpulab
