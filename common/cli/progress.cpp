#include "cli/progress.hpp"

#include <fmt/core.h>

#include <fstream>

#include "course/source/signature.hpp"

namespace gpulab {
namespace {

// A file for each exercise, so that checks in parallel never overwrite one another.
os::Path record_path(const Course& course, const std::string& exercise, const char* kind) {
  return course.root() / ".gpulab" / (exercise + kind);
}

void store_record(const os::Path& path, const std::string& content) {
  try {
    os::write_file(path, content);
  } catch (const std::system_error&) {
    // The tree is read-only, and the check itself has worked.
  }
}

}  // namespace

Standing standing_of(const Course& course, const Exercise& exercise) {
  if (!std::filesystem::is_regular_file(course.stub_path(exercise))) {
    return {Standing::State::missing};
  }
  const Source source = course.load(course.stub_path(exercise));
  if (is_untouched_stub(source.text, exercise)) {
    return {Standing::State::not_started};
  }
  std::uint64_t checked_text = 0;
  std::string status;
  Points points;
  std::ifstream record(record_path(course, exercise.name, ".checked"));
  if (!(record >> checked_text >> status >> points.earned >> points.possible) ||
      checked_text != fingerprint(source.text)) {
    return {Standing::State::edited};
  }
  return {status == name_of(Status::passed) ? Standing::State::passed : Standing::State::failing,
          points};
}

void record_check(const Course& course, const Source& source, const Result& result) {
  if (result.status != Status::unchecked && result.status != Status::not_started) {
    store_record(record_path(course, result.name, ".checked"),
                 fmt::format("{} {} {} {}\n", fingerprint(source.text), name_of(result.status),
                             result.points().earned, result.points().possible));
  }
}

const Exercise* next_exercise(const Course& course, const Selection& selection) {
  for (const Exercise* exercise : selection) {
    if (standing_of(course, *exercise).state != Standing::State::passed) {
      return exercise;
    }
  }
  return nullptr;
}

std::size_t hints_seen(const Course& course, const Exercise& exercise) {
  std::size_t count = 0;
  std::ifstream(record_path(course, exercise.name, ".hints")) >> count;
  return std::min(count, exercise.hints.size());
}

void record_hints_seen(const Course& course, const Exercise& exercise, std::size_t count) {
  store_record(record_path(course, exercise.name, ".hints"), fmt::format("{}\n", count));
}

}  // namespace gpulab
