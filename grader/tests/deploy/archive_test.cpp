#include <gmock/gmock.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "grader/deploy/handout/program_archive.hpp"
#include "grader/deploy/handout/workflows.hpp"
#include "run/worker.hpp"
#include "tests/support/scratch_tree.hpp"

// The packed program. .ci/try-bare-root tries it where none of the kit's packages are installed.
namespace gpulab::test::packing {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class PackedProgram : public testing::Test {
 protected:
  void SetUp() override {
    if (os::find_program("patchelf").empty() ||
        !contains(os::read_file("/etc/os-release"), "bookworm")) {
      GTEST_SKIP() << "the archive is made on Debian 12, with patchelf";
    }
    const os::Path build = os::Path(os::own_executable()).parent_path().parent_path();
    if (contains(os::read_file(build / "CMakeCache.txt"), "GPULAB_SANITIZE:BOOL=ON")) {
      GTEST_SKIP() << "a sanitizer's library cannot be packed";
    }
    fs::permissions(top, fs::perms::others_exec, fs::perm_options::add);
    const os::ProcessResult made =
        run({course.root() / "grader/deploy/archive/make-archive", build, top});
    ASSERT_EQ(made.code, 0) << made.errors;
    archive = os::list_folder(top).at(0);
  }

  [[nodiscard]] os::ProcessResult run(const std::vector<std::string>& command) const {
    return os::run_process({.command = command,
                            .environment = {{"GPULAB_ROOT", ""},
                                            {"GPULAB_LABS", ""},
                                            {"GPULAB_DEVICE", "cpu"},
                                            {"GPULAB_PREFIX", top / "opt"},
                                            {"AUTOGRADER", top / "autograder"},
                                            {"HOME", top / "home"}}});
  }

  void serves_a_student() {
    const os::Path tree = top / "első hét";
    ASSERT_EQ(
        run({beside_program("gpulab"), "handout", tree, "--only", "00", "--archive", archive}).code,
        0);
    // A later week keeps the archive.
    ASSERT_EQ(run({beside_program("gpulab"), "handout", tree, "--only", "01"}).code, 0);
    os::write_file(tree / "labs/00-first-steps/vector_add.cl", right_vector_add);
    const os::ProcessResult checked = run({tree / "gpulab", "check", "vector_add"});
    EXPECT_EQ(checked.code, 0) << checked.errors;
    EXPECT_FALSE(fs::exists(tree / "build"));

    const os::Path programs = tree / ".gpulab/program/libexec/gpulab";
    for (const std::string& line :
         split_lines(run({"ldd", programs / "gpulab-simulator"}).output)) {
      EXPECT_TRUE(contains(line, programs.string()) ||
                  std::regex_search(line, std::regex(R"(linux|lib(c|m|gcc_s|stdc\+\+)\.so)")))
          << line;
    }
    for (const os::Path& library : os::list_folder(programs / "lib")) {
      EXPECT_THAT(run({"readelf", "-V", library}).output,
                  Not(testing::ContainsRegex("GLIBC_2\\.3[5-9]")))
          << library;
    }
    EXPECT_TRUE(fs::exists(tree / ".gpulab/program/share/doc/gpulab/libllvm19.copyright"));
    os::write_file(top / "sum.cl",
                   "kernel void sum(global uint* in, global uint* sums, uint n) {}");
    EXPECT_THAT(
        run({tree / "gpulab", "sanitize", "--", beside_program("user-sum"), top / "sum.cl"}).errors,
        HasSubstr("checked 3 launches"));

    ASSERT_EQ(run({"cmake", "-S", tree, "-B", tree / "build"}).code, 0);
    const os::ProcessResult tested =
        run({"ctest", "--test-dir", tree / "build", "-R", "vector_add|index_space"});
    EXPECT_EQ(tested.code, 0);
    EXPECT_THAT(tested.output, testing::ContainsRegex("vector_add [. ]*Passed"));
  }

  void refuses_what_does_not_fit() {
    const auto complaint = [&](const os::Path& file, const char* option = "--workflows") {
      return run({beside_program("gpulab"), "handout", top / "never", "--only", "00", "--archive",
                  file, option})
          .errors;
    };
    os::write_file(top / "cut.tar.gz", os::read_file(archive, 1U << 20U));
    EXPECT_THAT(complaint(top / "cut.tar.gz"), HasSubstr("is not a whole archive"));
    EXPECT_THAT(complaint(archive, "--exam"), HasSubstr("an exam cannot have the archive"));
    EXPECT_FALSE(fs::exists(top / "never"));
    const ScratchTree other;
    other.write("common/judge/judge.cpp", "// Of another release.");
    EXPECT_THAT([&] { read_program_archive(Course(other.root(), {}), archive); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("judge.cpp differs")));
  }

  /// The submission looks only for the files of this test's own autograder.
  void grades_without_landlock() {
    const os::Path home = top / "autograder";
    const os::Path seed = home / "source/course.toml";
    const os::Path result = home / "results/results.json";
    os::write_file(top / "course.toml",
                   "seed = 4711\nexercises = [\"vector_add\", \"host_first_launch\"]\n");
    os::write_file(result, "{}");
    os::write_file(home / "submission/vector_add.cl", right_vector_add);
    os::write_file(
        home / "submission/host_first_launch.cpp",
        "#include <cstdio>\n#include <cstdlib>\nstatic const int looked = std::fopen(\"" +
            seed.string() + "\", \"r\") || std::fopen(\"" + result.string() +
            "\", \"a\") ? (std::abort(), 1) : 0;\n" +
            os::read_file(course.solution_path(*course.find("host_first_launch"))));
    ASSERT_EQ(run({beside_program("gpulab"), "gradescope", "--course", top / "course.toml",
                   "--archive", archive, "--out", top / "a.zip"})
                  .code,
              0);
    fs::create_directories(home / "source");
    ASSERT_EQ(
        run({"cmake", "-E", "chdir", home / "source", "cmake", "-E", "tar", "xf", top / "a.zip"})
            .code,
        0);
    const os::ProcessResult setup = run({home / "source/setup.sh"});
    ASSERT_EQ(setup.code, 0) << setup.errors;

    const os::ProcessResult graded =
        run({beside_program("without-landlock"), home / "source/run_autograder"});
    if (geteuid() != 0) {
      EXPECT_THAT(graded.errors, HasSubstr("--as-user needs root"));
      return;
    }
    ASSERT_EQ(graded.code, 0) << graded.errors;
    EXPECT_EQ(nlohmann::json::parse(os::read_file(result)).at("score"), 20)
        << os::read_file(result);

    os::write_file(home / "class/a/vector_add.cl", right_vector_add);
    std::vector<std::string> grade{beside_program("without-landlock"), top / "opt/bin/gpulab",
                                   "grade", home / "class"};
    grade.insert(grade.end(), {"--out", home / "marks", "--course", top / "course.toml"});
    EXPECT_THAT(run(grade).errors, HasSubstr("does not offer Landlock"));
    grade.emplace_back("--as-user=nobody");
    fs::permissions(top / "course.toml", fs::perms::others_read, fs::perm_options::add);
    EXPECT_THAT(run(grade).errors, HasSubstr("can open " + (top / "course.toml").string()));
  }

  Course course = Course::built_in();
  os::ScratchFolder scratch;
  os::Path top = fs::canonical(scratch.path());
  os::Path archive;
};

// In one test, since packing takes a while.
TEST_F(PackedProgram, ServesStudentsAndAnAutograder) {
  serves_a_student();
  refuses_what_does_not_fit();
  grades_without_landlock();
}

TEST(EditorFiles, TheTaskMatchesAFinding) {
  const Tree files = editor_files(Course::built_in());
  const auto container = nlohmann::json::parse(files.at(".devcontainer/devcontainer.json").content);
  EXPECT_TRUE(files.contains(container.at("onCreateCommand").get<std::string>().substr(3)));

  const auto task = nlohmann::json::parse(files.at(".vscode/tasks.json").content).at("tasks").at(0);
  const std::regex pattern(task.at("problemMatcher").at("pattern").at("regexp").get<std::string>());
  const ScratchTree tree;
  const std::string stub = "labs/00-first-steps/vector_add.cl";
  tree.write(stub, replace_all(right_vector_add, "] + ", "] - "));
  os::ProcessRequest request = tree.request({task.at("args").at(1), stub, "--device", "none"});
  request.command.insert(request.command.begin(), {"env", "-C", tree.root()});
  std::vector<std::string> problems;
  for (const std::string& line : split_lines(os::run_process(request).output)) {
    if (std::smatch match; std::regex_match(line, match, pattern)) {
      problems.push_back(match.format("$1 $2 $3"));
    }
  }
  EXPECT_THAT(problems, testing::ElementsAre(stub + " 4 error"));
}

}  // namespace
}  // namespace gpulab::test::packing
