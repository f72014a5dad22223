#include <stdexcept>

#include "base/os/process.hpp"
#include "base/os/system.hpp"
#include "cli/student_commands.hpp"

namespace gpulab {
namespace {

[[noreturn]] void run_tests(const std::string& pattern) {
  const os::Path build = os::Path(os::own_executable()).parent_path().parent_path();
  if (!std::filesystem::exists(build / "CTestTestfile.cmake")) {
    throw std::runtime_error("the tests run from a build folder, and this program is not in one");
  }
  // The students' tree has only the exercises' tests.
  const char* label = std::filesystem::exists(build / "common/tests") ? "^kit$" : "^labs$";
  // The tests expect the kit's labs and no others.
  os::set_environment_variable("GPULAB_LABS", nullptr);
  os::become({"ctest", "--test-dir", build, "--label-regex", label, "--tests-regex",
              pattern.empty() ? "." : pattern, "--parallel", std::to_string(os::core_count()),
              "--output-on-failure", "--no-tests=error"});
}

}  // namespace

Command test_command() {
  const auto pattern = std::make_shared<std::string>();
  return {"test",
          "Run the kit's own tests, or the exercises' tests in the students' tree",
          {{"PATTERN", "", "Only the tests whose names match this expression", pattern.get()}},
          [pattern](const Course& /*course*/) -> int { run_tests(*pattern); },
          Needs::checkout};
}

}  // namespace gpulab
