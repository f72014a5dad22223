#include "grader/deploy/handout/workflows.hpp"

namespace gpulab {

Tree workflow_files(const Course& course) {
  const os::Path folder = course.root() / "grader/deploy/handout/workflows";
  return {{self_check_in_tree, {os::read_file(folder / "self-check"), true}},
          {".github/workflows/self-check.yml", {os::read_file(folder / "github.yml")}},
          {".gitlab-ci.yml", {os::read_file(folder / "gitlab.yml")}}};
}

Tree editor_files(const Course& course) {
  const os::Path folder = course.root() / "grader/deploy/handout/editor";
  return {{".devcontainer/devcontainer.json", {os::read_file(folder / "devcontainer.json")}},
          {".devcontainer/setup", {os::read_file(folder / "setup"), true}},
          {".vscode/tasks.json", {os::read_file(folder / "tasks.json")}},
          {".gitattributes", {os::read_file(folder / "attributes")}}};
}

}  // namespace gpulab
