#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <set>
#include <sstream>

#include "base/os/scratch.hpp"
#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "course/course.hpp"

// Holds every #include to the map of folders that the calls of gpulab_folder draw.

namespace gpulab::test::layout {
namespace {

namespace fs = std::filesystem;
using Complaints = std::vector<std::string>;

/// Paths are from the top of the tree.
class LayoutCheck {
 public:
  /// Each line of `table` is a folder and those that it uses, spelled as in an #include.
  LayoutCheck(os::Path top, const std::string& table) : top_(std::move(top)) {
    for (const std::string& line : split_lines(table)) {
      declare(line);
    }
    for (const char* part : {"common", "grader", "labs"}) {
      check_below(part);
    }
  }

  Complaints complaints;
  std::size_t includes_seen = 0;

 private:
  static os::Path path_of(const std::string& folder) {
    return folder.starts_with("grader/") ? folder : "common/" + folder;
  }
  static std::string name_of(const os::Path& folder) {
    const std::string path = folder;
    return path.starts_with("common/") ? folder.lexically_relative("common").string() : path;
  }

  [[nodiscard]] std::string list_for(os::Path folder) const {
    while (!folder.empty() && !fs::exists(top_ / folder / "CMakeLists.txt")) {
      folder = folder.parent_path();
    }
    return folder / "CMakeLists.txt";
  }

  void declare(const std::string& line) {
    std::istringstream words(line);
    std::string name;
    words >> name;
    std::set<os::Path> reached{path_of(name)};
    for (std::string used; words >> used;) {
      if (const auto found = reach_.find(path_of(used)); found != reach_.end()) {
        reached.insert(found->second.begin(), found->second.end());
      } else {
        complaints.push_back(fmt::format("{}: {} uses {}, which is not declared before it.",
                                         list_for(path_of(name)), name, used));
      }
    }
    reach_[path_of(name)] = reached;
  }

  void check_below(const os::Path& folder) {
    // Beside the tests: what the build or `gpulab new` fills in, and what needs Boost or CUDA.
    static const std::set<os::Path> exempt{"common/tests", "grader/tests", "common/cmake",
                                           "grader/authoring/scaffold", "grader/perf/libraries"};
    const bool in_labs = *folder.begin() == "labs";
    for (const os::Path& entry : os::list_folder(top_ / folder)) {
      const os::Path path = folder / entry.filename();
      const bool is_source = path.extension() == ".cpp" || path.extension() == ".hpp";
      if (fs::is_directory(entry) && !exempt.contains(path)) {
        check_below(path);
      } else if (is_source &&
                 (in_labs ? folder.filename() == "definition" : reach_.contains(folder))) {
        check_includes(path, in_labs);
      } else if (is_source && !in_labs) {
        complaints.push_back(
            fmt::format("{}: its folder is not declared. Add gpulab_folder({}) to {}.",
                        path.string(), name_of(folder), list_for(folder)));
      }
    }
  }

  void check_includes(const os::Path& file, bool in_labs) {
    constexpr std::string_view start = "#include \"";
    int number = 0;
    for (const std::string& line : split_lines(os::read_file(top_ / file))) {
      ++number;
      if (!line.starts_with(start)) {
        continue;
      }
      ++includes_seen;
      const std::string name =
          line.substr(start.size(), line.find('"', start.size()) - start.size());
      const std::string fault =
          in_labs ? fault_in_lab(file.parent_path(), name) : fault_in_kit(file.parent_path(), name);
      if (!fault.empty()) {
        complaints.push_back(fmt::format("{}:{}: {}", file.string(), number, fault));
      }
    }
  }

  /// The folder of the file that the compiler would take, or nothing.
  [[nodiscard]] os::Path home_of(const std::string& name,
                                 const std::vector<os::Path>& search) const {
    for (const os::Path& folder : search) {
      if (fs::exists(top_ / folder / name)) {
        return (folder / name).lexically_normal().parent_path();
      }
    }
    return {};
  }

  [[nodiscard]] std::string fault_in_kit(const os::Path& folder, const std::string& name) const {
    const os::Path home = home_of(name, {folder, "common", ""});
    if (home.empty()) {
      return fmt::format("there is no {} in the tree.", name);
    }
    return reach_.at(folder).contains(home)
               ? ""
               : fmt::format("{} does not use {}. Move the code, or add to its USES in {}.",
                             name_of(folder), name_of(home), list_for(folder));
  }

  /// A lab's own files are also those that it shares with its answers, beside them or in kernels/.
  [[nodiscard]] std::string fault_in_lab(const os::Path& folder, const std::string& name) const {
    const os::Path lab = folder.parent_path();
    const std::set<os::Path> allowed{folder, lab, "kernels", "common/exercise"};
    return allowed.contains(home_of(name, {folder, lab, "common", ""}))
               ? ""
               : fmt::format("a definition includes only exercise/ and its own files, not {}.",
                             name);
  }

  os::Path top_;
  /// For each declared folder: itself, and all that it uses directly or through others.
  std::map<os::Path, std::set<os::Path>> reach_;
};

TEST(Layout, EveryIncludeFollowsTheMapOfFolders) {
  const os::Path build = os::Path(os::own_executable()).parent_path().parent_path();
  const LayoutCheck check(built_in_root, os::read_file(build / "folders.txt"));
  EXPECT_TRUE(check.complaints.empty()) << join(check.complaints, "\n");
  EXPECT_GT(check.includes_seen, 500U);
}

TEST(Layout, EachBreachIsToldWithItsPlaceAndNothingElseIs) {
  const os::ScratchFolder top;
  const auto write = [&](const char* path, const std::vector<std::string>& includes = {}) {
    std::string text = "#include <vector>\n";
    for (const std::string& name : includes) {
      text += "#include \"" + name + "\"\n";
    }
    os::write_file(top.path() / path, text);
  };
  for (const char* path :
       {"common/CMakeLists.txt", "common/low/CMakeLists.txt", "grader/CMakeLists.txt",
        "common/exercise/e.hpp", "kernels/k.h", "grader/stray/s.cpp", "labs/b/definition/b.hpp"}) {
    write(path);
  }
  write("common/low/l.hpp", {"high/h.hpp", "low/inner/i.hpp", "../high/h.hpp", "absent.hpp"});
  write("common/low/inner/i.hpp", {"low/l.hpp"});
  write("common/high/h.hpp", {"h.hpp", "low/l.hpp", "grader/top/t.hpp"});
  write("grader/top/t.hpp", {"grader/top/t.hpp", "low/l.hpp", "exercise/e.hpp"});
  write("common/tests/any_test.cpp", {"grader/top/t.hpp"});
  write("labs/a/answer.cpp", {"low/l.hpp"});
  write("labs/a/definition/a.hpp", {"a.hpp", "exercise/e.hpp", "../../../kernels/k.h", "low/l.hpp",
                                    "../../b/definition/b.hpp"});

  const LayoutCheck check(
      top.path(), "exercise \nlow \nlow/inner low\nhigh low/inner grader/top\ngrader/top high\n");
  const std::string cure = ". Move the code, or add to its USES in ";
  const std::string own = ": a definition includes only exercise/ and its own files, not ";
  EXPECT_EQ(
      check.complaints,
      (Complaints{
          "common/CMakeLists.txt: high uses grader/top, which is not declared before it.",
          "common/high/h.hpp:4: high does not use grader/top" + cure + "common/CMakeLists.txt.",
          "common/low/l.hpp:2: low does not use high" + cure + "common/low/CMakeLists.txt.",
          "common/low/l.hpp:3: low does not use low/inner" + cure + "common/low/CMakeLists.txt.",
          "common/low/l.hpp:4: low does not use high" + cure + "common/low/CMakeLists.txt.",
          "common/low/l.hpp:5: there is no absent.hpp in the tree.",
          ("grader/stray/s.cpp: its folder is not declared. Add gpulab_folder(grader/stray) to "
           "grader/CMakeLists.txt."),
          "grader/top/t.hpp:4: grader/top does not use exercise" + cure + "grader/CMakeLists.txt.",
          "labs/a/definition/a.hpp:5" + own + "low/l.hpp.",
          "labs/a/definition/a.hpp:6" + own + "../../b/definition/b.hpp."}));
}

}  // namespace
}  // namespace gpulab::test::layout
