#include <gmock/gmock.h>

#include "base/os/process.hpp"
#include "base/os/scratch.hpp"
#include "base/os/system.hpp"
#include "course/course.hpp"

// The launcher on made-up machines, whose package tools and CMake only say how they are called.

namespace gpulab::test::launcher {
namespace {

using testing::HasSubstr;
using testing::Not;

class Launcher : public testing::Test {
 protected:
  Launcher() {
    add_script("gpulab", os::read_file(Course::built_in().root() / "gpulab"));
    const char* rules = "common/course/kit_files.inc";
    os::write_file(top_ / rules, os::read_file(Course::built_in().root() / rules));
    add_tool("id", "echo 0");
    add_tool("dpkg-query", R"(case $4 in
      libclang-* | llvm-*) case " $INSTALLED " in *" $4 "*) echo installed ;; esac ;;
      *) echo installed ;;
    esac)");
    add_tool("apt-cache", R"(for release in $OFFERED; do
      case $2 in *"$release"*) echo '  Candidate: 1:1' ;; esac
    done)");
    add_tool("apt-get", R"(echo "apt-get $*")");
    add_tool("cmake", R"(echo "cmake $1" >&2)");
    add_script("build/bin/gpulab", "#!/bin/sh\n");
  }

  [[nodiscard]] std::string launch(const std::string& installed, const std::string& offered) const {
    const std::string path = (top_ / "tools:").string() + os::environment_variable("PATH");
    return os::run_process(
               {.command = {top_ / "gpulab"},
                .environment = {{"PATH", path}, {"INSTALLED", installed}, {"OFFERED", offered}}})
        .errors;
  }

  /// Writes a file that is newer than the last build.
  void edit(const os::Path& relative, const std::string& text = "") const {
    os::write_file(top_ / relative, text);
    std::filesystem::last_write_time(
        top_ / relative, std::filesystem::file_time_type::clock::now() + std::chrono::hours(1));
  }

  void remove(const os::Path& relative) const { std::filesystem::remove(top_ / relative); }

 private:
  void add_script(const os::Path& relative, const std::string& text) const {
    os::write_file(top_ / relative, text);
    std::filesystem::permissions(top_ / relative, std::filesystem::perms::owner_all);
  }

  void add_tool(const char* name, const std::string& body) const {
    add_script(os::Path("tools") / name, "#!/bin/sh\n" + body + "\n");
  }

  os::ScratchFolder folder_;
  // A name that is skipped inside the kit.
  os::Path top_ = folder_.path() / "tests";
};

TEST_F(Launcher, KeepsACompleteLlvmOrInstallsOneThatAptOffers) {
  edit("CMakeLists.txt");
  EXPECT_THAT(launch("", "18 19 22"),
              HasSubstr("recommends libclang-19-dev libclang-cpp19-dev llvm-19-dev\n"));
  EXPECT_THAT(launch("llvm-22-dev", "18 22"),
              HasSubstr("recommends libclang-22-dev libclang-cpp22-dev\n"));
  EXPECT_THAT(launch("libclang-18-dev libclang-cpp18-dev llvm-18-dev", "19"),
              testing::AllOf(HasSubstr("cmake --build"), Not(HasSubstr("apt-get"))));
  EXPECT_THAT(launch("", "15"),
              testing::AllOf(HasSubstr("apt offers none"), Not(HasSubstr("cmake"))));

  edit("build/CMakeCache.txt", "GPULAB_LLVM_CONFIG:FILEPATH=/bin/sh\n");
  EXPECT_THAT(launch("", "15"),
              testing::AllOf(HasSubstr("cmake --build"), Not(HasSubstr("apt-get"))));
}

TEST_F(Launcher, BuildsAgainAfterAnEditOfASourceAndOfNothingElse) {
  for (const char* other : {"labs/00-first-steps/vector_add.cl", "labs/10-host/host_split.cpp",
                            "grader/perf/kit/main.cpp", "common/.#main.cpp", "docs/lms.md"}) {
    edit(other);
  }
  EXPECT_THAT(launch("", "19"), HasSubstr("cmake --build"));
  for (const char* source : {"kernels/toy_cipher.h", "common/report/assets/page.css",
                             "grader/CMakeLists.txt", "grader/lms/lms.cpp"}) {
    EXPECT_EQ(launch("", "19"), "") << source;
    edit(source);
    EXPECT_THAT(launch("", "19"), HasSubstr("cmake --build")) << source;
    remove(source);
  }
}

}  // namespace
}  // namespace gpulab::test::launcher
