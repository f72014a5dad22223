#include "check/kinds.hpp"

#include "check/host/host_kind.hpp"
#include "check/launch/launch_kind.hpp"
#include "course/course.hpp"

namespace gpulab {

std::unique_ptr<const Kind> kind_of(const Exercise& exercise) {
  require_definition(exercise);
  if (exercise.host) {
    return std::make_unique<host::HostKind>(exercise, *exercise.host);
  }
  if (exercise.has_launch_code) {
    return std::make_unique<launch::LaunchKind>(exercise);
  }
  return std::make_unique<KernelKind>(exercise);
}

}  // namespace gpulab
