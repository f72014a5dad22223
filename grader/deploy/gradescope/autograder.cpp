#include "grader/deploy/gradescope/autograder.hpp"

#include <set>

#include "grader/deploy/handout/students_tree.hpp"

namespace gpulab {
namespace {

/// Files are picked by what they are, so that a stray kernel stays behind.
void add_grader_sources(ZipFiles& files, const os::Path& root, const os::Path& folder) {
  const std::set<std::string> extensions{".cmake", ".cpp", ".css", ".hpp", ".in", ".js"};
  const std::set<std::string> with_answers{"example-class", "perf", "scaffold", "tests"};
  for (const os::Path& path : os::list_folder(root / folder)) {
    const os::Path name = path.filename();
    if (is_directory(std::filesystem::symlink_status(path))) {
      if (!with_answers.contains(name)) {
        add_grader_sources(files, root, folder / name);
      }
    } else if (extensions.contains(name.extension()) || name == "CMakeLists.txt") {
      files["kit" / folder / name] = os::read_file(path);
    }
  }
}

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
  add_grader_sources(files, course.root(), "grader");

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
