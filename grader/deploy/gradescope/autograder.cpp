#include "grader/deploy/gradescope/autograder.hpp"

#include <algorithm>

#include "course/kit_files.hpp"
#include "grader/deploy/handout/program_archive.hpp"
#include "grader/deploy/handout/students_tree.hpp"
#include "run/settings.hpp"

namespace gpulab {
namespace {

/// For `gpulab grade`, one to a line.
std::string grade_options(const Course& course, const AutograderPlan& plan) {
  // The zip's kit holds the instructor's own exercises, so the course file's folder is not needed.
  const bool names_folder = !course.own_folder().empty() ||
                            (!plan.course_file.empty() && !own_folder_in(plan.course_file).empty());
  std::string lines = names_folder ? "--labs=none\n" : "";
  for (const Exercise* exercise : plan.selection) {
    lines += "--only=" + exercise->name + "\n";
  }
  return lines + (plan.device.empty() ? "" : "--device=" + plan.device + "\n") +
         (plan.outputs_only ? "--outputs-only\n" : "") +
         (plan.no_sandbox        ? "--no-sandbox\n"
          : plan.archive.empty() ? ""
                                 : "--as-user=nobody\n");
}

/// The course file may name any exercise of the kit. Of an instructor's own, a draft that is
/// neither graded nor named stays behind.
Selection exercises_to_pack(const Course& course, const AutograderPlan& plan) {
  const Scheme scheme = read_course_file(course, plan.course_file);
  Selection packed = course.select({});
  std::erase_if(packed, [&](const Exercise* exercise) {
    return !exercise->own_folder.empty() && std::ranges::count(plan.selection, exercise) == 0 &&
           std::ranges::count(scheme.exercises, exercise->name) == 0 &&
           !scheme.points.contains(exercise->name) && !scheme.speed.covers(*exercise);
  });
  return packed;
}

}  // namespace

ZipFiles autograder_files(const Course& course, const AutograderPlan& plan) {
  ZipFiles files;
  for (auto& [path, file] : students_tree(course, exercises_to_pack(course, plan))) {
    if (!path.starts_with("docs/")) {
      files["kit/" + path] = std::move(file.content);
    }
  }
  for (const os::Path& source : kit_sources(course.root(), "grader")) {
    files["kit" / source] = os::read_file(course.root() / source);
  }

  for (const char* script : {"setup.sh", "run_autograder"}) {
    files[script] = os::read_file(course.root() / "grader/deploy/gradescope" / script);
  }
  files["options"] = grade_options(course, plan);
  if (!plan.archive.empty()) {
    ProgramArchive archive = read_program_archive(course, plan.archive);
    files[archive.name] = std::move(archive.bytes);
    files["packages"] = plan.device == no_device ? "g++\n" : "g++ pocl-opencl-icd\n";
  }
  if (!plan.course_file.empty()) {
    files["course.toml"] = os::read_file(plan.course_file);
  }
  return files;
}

}  // namespace gpulab
