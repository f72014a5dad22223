#include "cli/options.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "course/installation.hpp"
#include "run/machine.hpp"

namespace gpulab {

std::vector<Option> RunOptions::after(std::vector<Option> own) {
  own.push_back(device_option(device));
  own.push_back(seed_option(seed));
  own.push_back({"--outputs-only", "",
                 "Skip the simulator, so safety and efficiency are not checked", &outputs_only});
  return own;
}

CheckSettings RunOptions::settings() const {
  if (outputs_only) {
    return settings_with_device("--outputs-only");
  }
  CheckSettings settings = settings_for_device(device);
  settings.seed = seed;
  if (!settings.has_device() && !declines_device(device)) {
    fmt::print(stderr, "gpulab: the simulator works alone, with no second opinion: {}\n",
               trim(settings.lack_of_device));
  }
  return settings;
}

CheckSettings RunOptions::settings_with_device(std::string_view needer) const {
  CheckSettings settings = settings_for_device(device);
  if (!settings.has_device()) {
    throw std::runtime_error(
        fmt::format("{} needs a device, but {}", needer, settings.lack_of_device));
  }
  settings.seed = seed;
  settings.outputs_only = outputs_only;
  return settings;
}

std::vector<Option> AnswerOptions::after(std::vector<Option> own) {
  own.push_back({"--file", "PATH", "Take this file instead of the one under labs/", &file});
  own.push_back({"--solution", "", "Take the reference solution", &solution});
  return own;
}

os::Path AnswerOptions::path_for(const Course& course, const Exercise& exercise) const {
  if (solution && !file.empty()) {
    throw std::runtime_error("--file and --solution each name the answer: give one of them");
  }
  if (!solution && file.empty()) {
    if (exercise.own_folder.empty()) {
      require_handout(course);
    }
    return course.stub_path(exercise);
  }
  if (solution && !installed_kit().empty() &&
      !std::filesystem::exists(os::Path(exercise.home()) / "solutions")) {
    throw std::runtime_error(
        "an installed gpulab has no solutions\n--solution works in a checkout of the kit.");
  }
  os::Path path = solution ? course.solution_path(exercise) : os::Path(file);
  if (std::filesystem::is_directory(path)) {
    throw std::runtime_error(fmt::format("{} is a folder, and --file takes one kernel file", file));
  }
  if (!std::filesystem::exists(path)) {
    throw std::runtime_error(
        fmt::format("there is no file {}{}", os::display_path(path),
                    solution ? "\nThe students' tree comes without solutions." : ""));
  }
  return path;
}

os::Path AnswerOptions::existing_path_for(const Course& course, const Exercise& exercise) const {
  os::Path path = path_for(course, exercise);
  if (!std::filesystem::exists(path)) {
    throw std::runtime_error(
        fmt::format("there is no file {}\nPut it back; \"gpulab show {}\" has its signature.",
                    os::display_path(path), exercise.name));
  }
  return path;
}

const Exercise& exercise_for_file(const Course& course, const std::vector<std::string>& selectors,
                                  const std::string& file, std::string_view command) {
  if (selectors.size() == 1) {
    return course.select_one(selectors.front());
  }
  const Exercise* named = course.find(os::Path(file).stem().string());
  if (named == nullptr || !selectors.empty()) {
    throw std::runtime_error(fmt::format(
        "say which exercise the file is for: gpulab {} EXERCISE --file {}", command, file));
  }
  return *named;
}

os::Path page_to_write(const std::string& wish) {
  os::Path path = std::filesystem::absolute(wish);
  if (!path.has_filename() ||
      (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path))) {
    throw std::runtime_error(
        fmt::format("{} is not a plain file, and --output takes one, such as page.html", wish));
  }
  if (path.extension() == ".cl" || path.extension() == ".cpp") {
    throw std::runtime_error(fmt::format(
        "--output names the page to write, and {} is a kernel. Did you mean --file?", wish));
  }
  return path;
}

void require_other_than_answer(const os::Path& page, const os::Path& answer) {
  if (std::error_code absent; std::filesystem::equivalent(page, answer, absent)) {
    throw std::runtime_error("--output names the answer itself, which the page would replace");
  }
}

Option selectors_option(std::vector<std::string>& selectors) {
  return {"SELECTOR", "", "An exercise, a lab or a stub's path (default: all)", &selectors};
}

Option exercise_option(std::string& selector) {
  return {"EXERCISE", "", "An exercise's name or its stub's path", &selector, true};
}

Option device_option(std::string& device) {
  return {"--device", "D", "cpu, gpu, none, or a number or a name from \"gpulab devices\"",
          &device};
}

Option seed_option(std::uint64_t& seed) {
  return {"--seed", "N", "Generate other sizes and data (default 1)", &seed};
}

Option gpu_option(std::string& file) {
  return {"--gpu", "FILE", "Estimate times for the GPU that this file describes", &file};
}

Option course_option(std::string& file) {
  return {"--course", "FILE", "Take exercises, points, weights, limits and seed from this file",
          &file};
}

Option own_labs_course_option(std::string& file) {
  return {"--course", "FILE", "Take the folder of your own labs from this file", &file};
}

Option jobs_option(std::uint64_t& jobs) {
  return {"--jobs", "N", "Checks to run at once (default: one for each core)", &jobs};
}

unsigned job_count(std::uint64_t jobs) {
  constexpr std::uint64_t most_jobs = 256;
  return jobs == 0 ? os::core_count() : static_cast<unsigned>(std::min(jobs, most_jobs));
}

}  // namespace gpulab
