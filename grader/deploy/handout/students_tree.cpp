#include "grader/deploy/handout/students_tree.hpp"

#include <fmt/core.h>

#include <set>
#include <stdexcept>

#include "base/text/text.hpp"
#include "course/kit_files.hpp"
#include "course/source/signature.hpp"
#include "grader/deploy/handout/links.hpp"

namespace gpulab {
namespace {

using Extensions = std::set<std::string>;

class TreeBuilder {
 public:
  explicit TreeBuilder(const Course& course) : course_(course) {}

  void add_kit() {
    for (const char* file : {"CMakeLists.txt", "gpulab"}) {
      add(file);
    }
    for (const char* file :
         {".clangd", ".gitignore", "LICENSE", "docs/cost-model.md", "docs/glossary.md",
          "docs/opencl-c.md", "docs/performance.md", "docs/sanitize.md", "docs/scoring.md",
          "docs/students.md", "docs/timing.md", "docs/trace.md", "docs/troubleshooting.md"}) {
      add_if_present(file);
    }
    for (const os::Path& source : kit_sources(course_.root(), "common")) {
      add(source);
    }
    add_folder("kernels", {".cl", ".h"});
  }

  void add_exercises(const Selection& selection) {
    std::map<std::string, std::vector<std::string>> names_by_lab;
    for (const Exercise* exercise : selection) {
      const os::Path stub = course_.stub_path(*exercise);
      if (!is_untouched_stub(course_.load(stub).text, *exercise)) {
        throw std::runtime_error(
            fmt::format("{} is no longer a stub, and would give an answer away\nPut the stub back.",
                        os::display_path(stub)));
      }
      add(stub.lexically_relative(course_.root()));
      tree_[course_.stub_copy_path(*exercise).lexically_relative(course_.root())].content =
          os::read_file(stub);
      add(definition_in_tree(*exercise));
      names_by_lab[exercise->lab].push_back("`" + exercise->name + "`");
    }

    std::string labs;
    for (const auto& [lab, names] : names_by_lab) {
      const os::Path folder = os::Path("labs") / lab;
      add_if_present(folder / "README.md");
      add_folder(folder, {".h", ".hpp"});
      add_folder(folder / "definition", {".hpp"});
      labs += fmt::format("- [{0}](labs/{0}/README.md): {1}\n", lab, join(names, ", "));
    }
    tree_["README.md"].content = replace_all(
        os::read_file(course_.root() / "grader/deploy/handout/students-readme.md"), "@labs@", labs);
  }

  /// Brings the pages' figures along, and leaves only the words of a link that leads nowhere.
  Tree finish() {
    for (auto& [path, file] : tree_) {
      if (path.ends_with(".md")) {
        file.content = without_dead_links(file.content, path, [this](const os::Path& target) {
          const os::Path top = *target.begin();
          if ((top == "docs" || top == "labs") &&
              Extensions{".jpg", ".png", ".svg"}.contains(target.extension())) {
            add_if_present(target);
          }
          return tree_.contains(target);
        });
      }
    }
    return std::move(tree_);
  }

 private:
  void add(const os::Path& relative) {
    tree_[relative] = {os::read_file(course_.root() / relative), relative == "gpulab"};
  }

  void add_if_present(const os::Path& relative) {
    if (std::filesystem::is_regular_file(course_.root() / relative)) {
      add(relative);
    }
  }

  void add_folder(const os::Path& folder, const Extensions& wanted) {
    for (const os::Path& path : os::list_folder(course_.root() / folder)) {
      if (wanted.contains(path.extension())) {
        add_if_present(folder / path.filename());
      }
    }
  }

  const Course& course_;
  Tree tree_;
};

}  // namespace

Tree students_tree(const Course& course, const Selection& selection) {
  TreeBuilder builder(course);
  builder.add_kit();
  builder.add_exercises(selection);
  return builder.finish();
}

std::string definition_in_tree(const Exercise& exercise) {
  return fmt::format("labs/{}/definition/{}.cpp", exercise.lab, exercise.name);
}

}  // namespace gpulab
