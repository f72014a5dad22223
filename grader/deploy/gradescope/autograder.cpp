#include "grader/deploy/gradescope/autograder.hpp"

#include "course/kit_files.hpp"
#include "grader/deploy/handout/students_tree.hpp"

namespace gpulab {
namespace {

/// For `gpulab grade`, one to a line.
std::string grade_options(const AutograderPlan& plan) {
  std::string lines;
  for (const Exercise* exercise : plan.selection) {
    lines += "--only=" + exercise->name + "\n";
  }
  return lines + (plan.device.empty() ? "" : "--device=" + plan.device + "\n") +
         (plan.outputs_only ? "--outputs-only\n" : "") + (plan.no_sandbox ? "--no-sandbox\n" : "");
}

}  // namespace

ZipFiles autograder_files(const Course& course, const AutograderPlan& plan) {
  ZipFiles files;
  // With every exercise, since the course file may name any.
  for (auto& [path, file] : students_tree(course, course.select({}))) {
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
  files["options"] = grade_options(plan);
  if (!plan.course_file.empty()) {
    files["course.toml"] = os::read_file(plan.course_file);
  }
  return files;
}

}  // namespace gpulab
