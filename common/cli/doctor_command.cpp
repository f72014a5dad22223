#include <fmt/core.h>

#include <stdexcept>

#include "base/text/text.hpp"
#include "cli/options.hpp"
#include "cli/student_commands.hpp"
#include "course/installation.hpp"
#include "report/style.hpp"
#include "run/cpp_answer.hpp"
#include "run/machine.hpp"

namespace gpulab {
namespace {

void print_verdict(Tone tone, const char* label, const std::string& text) {
  fmt::print("{} {}\n", Style(stdout)(tone, fmt::format("{:<7}", label)),
             replace_all(text, "\n", "\n        "));
  std::fflush(stdout);
}

/// A probe returns what it found, or throws what is wrong and how to fix it.
bool examine(const std::function<std::string()>& probe) {
  try {
    print_verdict(Tone::good, "ok", probe());
    return true;
  } catch (const std::exception& error) {
    print_verdict(Tone::bad, "broken", error.what());
    return false;
  }
}

std::string probe_files(const Course& course) {
  std::vector<std::string> missing;
  for (const Exercise& exercise : course.exercises()) {
    if (!std::filesystem::exists(course.stub_path(exercise))) {
      missing.push_back(os::display_path(course.stub_path(exercise)));
    }
  }
  if (!missing.empty()) {
    throw std::runtime_error(fmt::format(
        "these files are missing: {}\nCopy them from a fresh handout.", join(missing, ", ")));
  }
  return fmt::format("{} in {}", count_of(course.exercises().size(), "exercise"),
                     course.root().string());
}

std::string probe_device(const std::string& wish) {
  const DeviceInfo device = open_device(wish);
  if (const std::string complaint = try_device(device.index); !complaint.empty()) {
    throw std::runtime_error(
        fmt::format("{} fails: {}\n"
                    "Try another device from \"gpulab devices\", or reinstall PoCL: sudo apt-get "
                    "install --reinstall pocl-opencl-icd binutils libc6-dev",
                    device.name, trim(complaint)));
  }
  return device.name + " builds and runs a kernel";
}

std::string how_to_rebuild() {
  return installed_kit().empty() ? "remove the build folder" : "build and install gpulab again";
}

std::string probe_simulator() {
  if (const std::string complaint = try_simulator(); !complaint.empty()) {
    throw std::runtime_error(
        fmt::format("the simulator fails: {}\nAfter an upgrade of Clang's libraries, {}.",
                    trim(complaint), how_to_rebuild()));
  }
  return "the simulator builds and runs a kernel";
}

/// Without a compiler, the other exercises still work.
void examine_compiler() {
  try {
    CppAnswer answer;
    answer.compile("#include <span>\nstd::span<int> nothing;\n", "", {}, {});
    print_verdict(Tone::good, "ok", "the C++ compiler builds a program");
  } catch (const std::runtime_error& error) {
    print_verdict(Tone::doubtful, "limited",
                  fmt::format("{}\nAnswers with C++, as in labs 10 and 11, need g++ 11 or later. "
                              "So do an instructor's own labs.",
                              error.what()));
  }
}

int run_doctor(const Course& course, const std::string& device) {
  bool healthy = examine([&] { return probe_files(course); });
  const bool simulates = examine(probe_simulator);
  examine_compiler();
  const bool declined = declines_device(device);
  const bool has_device = !declined && examine([&] { return probe_device(device); });
  if (simulates && !has_device) {
    print_verdict(Tone::doubtful, "limited",
                  "with no device, kernels still get their whole mark from the simulator\n"
                  "Host exercises, bench and run need one.");
  }
  healthy = healthy && simulates && (has_device || declined);
  return healthy ? exit_passed : exit_trouble;
}

}  // namespace

Command doctor_command() {
  const auto device = std::make_shared<std::string>();
  return {"doctor",
          "Find what is broken on this machine, and say how to fix it",
          {device_option(*device)},
          [device](const Course& course) { return run_doctor(course, *device); }};
}

}  // namespace gpulab
