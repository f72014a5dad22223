#include "grader/deploy/handout/students_tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "base/text/text.hpp"
#include "course/kit_files.hpp"
#include "course/source/signature.hpp"
#include "grader/deploy/handout/lab_page.hpp"
#include "grader/deploy/handout/links.hpp"
#include "grader/deploy/handout/students_scheme.hpp"
#include "loading/library.hpp"

namespace gpulab {
namespace {

using Extensions = std::set<std::string>;

class TreeBuilder {
 public:
  TreeBuilder(const Course& course, const TreeOptions& options)
      : course_(course), options_(options) {}

  void add_kit() {
    const os::Path& kit = course_.root();
    for (const char* file : {"CMakeLists.txt", "gpulab"}) {
      add(kit, file);
    }
    for (const char* file :
         {".clangd", ".gitignore", "LICENSE", "docs/glossary.md", "docs/opencl-c.md",
          "docs/scoring.md", "docs/students.md", "docs/troubleshooting.md",
          "docs/windows-and-macos.md", "kernels/calibration.cl", "kernels/probes.cl"}) {
      add_if_present(kit, file);
    }
    for (const os::Path& source : kit_sources(kit, "common")) {
      add(kit, source);
    }
    if (options_.exam) {
      return;
    }
    // These tell how some exercises are solved.
    for (const char* file : {"docs/cost-model.md", "docs/estimate.md", "docs/performance.md",
                             "docs/sanitize.md", "docs/timing.md", "docs/trace.md"}) {
      add_if_present(kit, file);
    }
    for (const os::Path& file : files_in(kit, "kernels", {".cl", ".h"})) {
      add(kit, file);
    }
  }

  void add_exercises(const Selection& selection) {
    std::map<std::string, Selection> by_lab;
    for (const Exercise* exercise : selection) {
      by_lab[exercise->lab].push_back(exercise);
    }
    for (const auto& [lab, exercises] : by_lab) {
      add_lab(exercises);
    }
    std::vector<DefinitionFile> all;
    for (const Exercise* exercise : selection) {
      all.push_back({exercise->lab, exercise->name});
    }
    all.insert(all.end(), options_.untouched.begin(), options_.untouched.end());
    add_overview(all);
  }

  /// Brings the pages' figures along, and leaves only the words of a link that leads nowhere.
  Tree finish() {
    for (auto& [path, file] : tree_) {
      if (path.ends_with(".md")) {
        const os::Path home = homes_.contains(path) ? homes_.at(path) : course_.root();
        file.content = without_dead_links(file.content, path, [&](const os::Path& target) {
          const os::Path top = *target.begin();
          if ((top == "docs" || top == "labs") &&
              Extensions{".jpg", ".png", ".svg"}.contains(target.extension())) {
            add_if_present(std::filesystem::exists(home / target) ? home : course_.root(), target);
          }
          return tree_.contains(target) || homes_.contains(target);
        });
      }
    }
    return std::move(tree_);
  }

 private:
  static std::string page_of(const std::string& lab) { return "labs/" + lab + "/README.md"; }

  static std::vector<os::Path> files_in(const os::Path& home, const os::Path& folder,
                                        const Extensions& wanted) {
    std::vector<os::Path> files;
    for (const os::Path& path : os::list_folder(home / folder)) {
      if (wanted.contains(path.extension()) && std::filesystem::is_regular_file(path)) {
        files.push_back(folder / path.filename());
      }
    }
    return files;
  }

  /// These return what they have added.
  const std::string& add(const os::Path& home, const os::Path& relative) {
    return (tree_[relative] = {os::read_file(home / relative), relative == "gpulab"}).content;
  }

  const std::string& add_definition(const Exercise& exercise) {
    const Origin origin = options_.exam ? Origin::sealed : exercise.origin;
    try {
      return tree_[DefinitionFile{exercise.lab, exercise.name, origin}.path()].content =
                 options_.exam ? sealed_library(course_, exercise)
                               : os::read_file(course_.definition_path(exercise));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(
          fmt::format("the definition of {} is at fault: {}", exercise.name, error.what()));
    }
  }

  const std::string& add_stub(const Exercise& exercise) {
    const os::Path stub = course_.stub_path(exercise);
    if (!is_untouched_stub(course_.load(stub).text, exercise)) {
      throw std::runtime_error(
          fmt::format("{} is no longer a stub, and would give an answer away\nPut the stub back.",
                      os::display_path(stub)));
    }
    tree_[course_.stub_copy_path(exercise).lexically_relative(exercise.home())].content =
        os::read_file(stub);
    return add(exercise.home(), stub.lexically_relative(exercise.home()));
  }

  void add_if_present(const os::Path& home, const os::Path& relative) {
    if (std::filesystem::is_regular_file(home / relative)) {
      add(home, relative);
    }
  }

  void add_page(const Selection& exercises) {
    const Exercise& first = *exercises.front();
    if (!options_.exam && !std::filesystem::is_regular_file(course_.handout_path(first))) {
      return;
    }
    LabPage page(course_, first);
    if (options_.scheme) {
      page.state_points(*options_.scheme, exercises);
    }
    if (options_.exam) {
      page.cut_down_to(exercises);
    } else {
      add_if_present(first.home(), exam_list_beside(page_of(first.lab)));
    }
    tree_[page_of(first.lab)].content = page.text();
    homes_[page_of(first.lab)] = first.home();
  }

  void add_lab(const Selection& exercises) {
    const Exercise& first = *exercises.front();
    add_page(exercises);
    std::string mentions =
        tree_.contains(page_of(first.lab)) ? tree_.at(page_of(first.lab)).content : "";
    for (const Exercise* exercise : exercises) {
      const std::string& definition = add_definition(*exercise);
      mentions += options_.exam ? "" : definition;
      // An autograder has the definition even so, since its course file may name the exercise.
      mentions += exercise->fault.empty() ? add_stub(*exercise) : "";
      if (exercise->host) {
        mentions += fmt::format(" {} {} ", exercise->host->supplier, exercise->host->kernel_file);
      }
    }

    const os::Path home = first.home();
    const os::Path folder = os::Path("labs") / first.lab;
    std::vector<os::Path> headers = files_in(home, folder, {".h", ".hpp"});
    std::ranges::move(files_in(home, folder / "definition", {".hpp"}), std::back_inserter(headers));
    // The headers of definitions hold references.
    std::map<os::Path, os::Path> on_demand;
    for (const os::Path& header : headers) {
      if (options_.exam) {
        on_demand[header] = home;
      } else {
        mentions += add(home, header);
      }
    }
    // An instructor's kernels/ may hold the code of a later week, or of an exam.
    for (const os::Path& owner : {course_.root(), home}) {
      for (const os::Path& file : files_in(owner, "kernels", {".cl", ".h"})) {
        on_demand[file] = owner;
      }
    }
    add_what_is_mentioned(on_demand, mentions);
  }

  /// `files` has the home of each. A file that is added may mention further ones.
  void add_what_is_mentioned(const std::map<os::Path, os::Path>& files, const std::string& text) {
    std::map<os::Path, os::Path> others = files;
    std::string added;
    for (const auto& [file, home] : files) {
      if (contains(text, file.filename().string())) {
        added += add(home, file);
        others.erase(file);
      }
    }
    if (!added.empty()) {
      add_what_is_mentioned(others, added);
    }
  }

  void add_overview(const std::vector<DefinitionFile>& exercises) {
    std::map<std::string, std::vector<std::string>> names_by_lab;
    std::vector<std::string> names;
    for (const DefinitionFile& exercise : exercises) {
      names_by_lab[exercise.lab].push_back("`" + exercise.name + "`");
      names.push_back(exercise.name);
    }
    for (const DefinitionFile& exercise : options_.untouched) {
      homes_.try_emplace(page_of(exercise.lab), course_.root());
    }
    std::string labs;
    for (const auto& [lab, in_lab] : names_by_lab) {
      labs += fmt::format("- [{}]({}): {}\n", lab, page_of(lab), join(in_lab, ", "));
    }
    const os::Path pattern = course_.root() / "grader/deploy/handout" /
                             (options_.exam ? "exam-readme.md" : "students-readme.md");
    tree_["README.md"].content = replace_all(os::read_file(pattern), "@labs@", labs);
    if (options_.scheme) {
      std::ranges::sort(names);
      tree_[tree_course_file].content = students_course_file(*options_.scheme, names);
    }
  }

  const Course& course_;
  const TreeOptions& options_;
  Tree tree_;
  /// For each lab's page that the students have: the folder that holds its figures.
  std::map<std::string, os::Path> homes_;
};

}  // namespace

Tree students_tree(const Course& course, const Selection& selection, const TreeOptions& options) {
  TreeBuilder builder(course, options);
  builder.add_kit();
  builder.add_exercises(selection);
  return builder.finish();
}

}  // namespace gpulab
