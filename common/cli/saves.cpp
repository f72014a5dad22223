#include "cli/saves.hpp"

namespace gpulab {
namespace {

/// Nothing while the file is away, as it is for a moment when some editors save.
std::optional<std::filesystem::file_time_type> saved_at(const os::Path& path) {
  std::error_code error;
  const auto time = std::filesystem::last_write_time(path, error);
  return error ? std::nullopt : std::optional(time);
}

}  // namespace

Saves::Saves(const Course& course, const Selection& selection) {
  for (const Exercise* exercise : selection) {
    const os::Path path = course.stub_path(*exercise);
    answers_.push_back({exercise, path, saved_at(path)});
  }
}

const Exercise* Saves::next() {
  for (Answer& answer : answers_) {
    if (const auto saved = saved_at(answer.path); saved && saved != answer.saved) {
      answer.saved = saved;
      return answer.exercise;
    }
  }
  return nullptr;
}

}  // namespace gpulab
