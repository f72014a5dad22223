#include "grader/deploy/handout/students_scheme.hpp"

#include <fmt/core.h>

#include "base/text/text.hpp"

namespace gpulab {
namespace {

std::string limits_section(const WorkerLimits& limits) {
  const WorkerLimits usual;
  std::string text = fmt::format(
      "\n[limits]\ndevice_seconds = {}\nsimulator_seconds = {}\nwall_seconds = {}\n",
      limits.device.cpu_seconds, limits.simulator.cpu_seconds, limits.device.wall_seconds);
  // One key sets both, whose defaults differ.
  if (limits.device.resident_bytes != usual.device.resident_bytes ||
      limits.simulator.resident_bytes != usual.simulator.resident_bytes) {
    text += fmt::format("memory_mib = {}\n", limits.device.resident_bytes >> 20U);
  }
  return text;
}

std::string toml_string(const std::string& text) {
  return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace

std::string students_course_file(const Scheme& scheme, const std::vector<std::string>& exercises) {
  std::string text = fmt::format(
      "# The points and rules of this course. gpulab reads them, and gpulab handout wrote them.\n"
      "require_parallel = {}\n\n[points]\n",
      scheme.require_parallel);
  std::vector<std::string> timed;
  for (const std::string& name : exercises) {
    if (const auto points = scheme.points.find(name); points != scheme.points.end()) {
      text += fmt::format("{} = {}\n", name, points->second);
    }
    if (scheme.speed.exercises.contains(name)) {
      timed.push_back(toml_string(name));
    }
  }
  const auto [output, safety, efficiency] = scheme.weights;
  text += fmt::format("\n[weights]\noutput = {}\nsafety = {}\nefficiency = {}\n{}", output, safety,
                      efficiency, limits_section(scheme.limits));
  if (const SpeedRule& speed = scheme.speed; !timed.empty()) {
    text += fmt::format(
        "\n[speed]\ndevice = {}\nexercises = [{}]\nshare = {}\nfull = {}\nnone = {}\n",
        toml_string(speed.device), join(timed, ", "), speed.share, speed.full, speed.none);
  }
  return text;
}

}  // namespace gpulab
