#pragma once

#include <gmock/gmock.h>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "course/course.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test {

/// An instructor at work with the real kit, in a folder that has their own labs in "saját labor".
/// Those start as the exercise `twice` in the lab 98-trial-run.
class Instructor : public testing::Test {
 protected:
  void SetUp() override { ASSERT_EQ(run({"new", "98-trial-run", "twice", "--labs", own}).code, 0); }

  /// In `tree` if one is given, as a student.
  [[nodiscard]] os::ProcessResult run(std::vector<std::string> words,
                                      const os::Path& tree = {}) const {
    words.insert(words.begin(),
                 {"env", "-C", top, os::Path(os::own_executable()).replace_filename("gpulab")});
    return os::run_process(
        {.command = words,
         .environment = {{"GPULAB_ROOT", tree}, {"GPULAB_DEVICE", "none"}, {"GPULAB_LABS", ""}}});
  }

  static void edit(const os::Path& path, const std::string& from, const std::string& to) {
    const std::string text = os::read_file(path);
    ASSERT_THAT(text, testing::HasSubstr(from));
    os::write_file(path, replace_all(text, from, to));
  }

  /// Its first line stops the compiler at once.
  void add_broken_draft() const {
    os::write_file(lab / "definition/draft.cpp", "#include \"not_written_yet.hpp\"\n");
  }

  os::ScratchFolder scratch;
  os::Path top = std::filesystem::canonical(scratch.path());
  os::Path own = top / "saját labor";
  os::Path lab = own / "labs/98-trial-run";
  os::Path solution = own / "solutions/98-trial-run/twice.cl";
  os::Path students = top / "students";
};

}  // namespace gpulab::test
