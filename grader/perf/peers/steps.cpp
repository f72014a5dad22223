#include "steps.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <stdexcept>

#include "base/os/files.hpp"
#include "base/text/text.hpp"

namespace gpulab::peers {
namespace {

constexpr const char* steps_file = "solutions/steps/steps.toml";

/// A step that no longer fits its solution must not be timed as if it did.
void change(Answer& answer, const std::string& from, const std::string& to) {
  if (from.empty() || !contains(answer.source, from)) {
    throw std::runtime_error(
        fmt::format("{}: the step \"{}\" finds no \"{}\"", steps_file, answer.title, from));
  }
  answer.source = replace_all(answer.source, from, to);
}

Answer step_from(const toml::table& step, const std::string& job) {
  Answer answer = solution_of(job);
  answer.title = step["title"].value_or("");
  answer.is_gpu = step["is_gpu"].value<bool>();
  if (const auto start = step["start"].value<std::string>()) {
    answer.source = os::read_file(os::Path("solutions") / *start);
  }
  if (const auto file = step["file"].value<std::string>()) {
    answer.source = fmt::format("#ifndef __cplusplus\n{}#endif\n{}",
                                os::read_file(os::Path("solutions") / step["kernels"].value_or("")),
                                os::read_file("solutions/steps/" + *file));
  }
  if (const auto* macros = step["define"].as_table()) {
    for (const auto& [name, value] : *macros) {
      const std::string start = fmt::format("#define {} ", name.str());
      change(answer, start, fmt::format("{}{} // ", start, value.value_or(0)));
    }
  }
  if (const auto* changes = step["replace"].as_table()) {
    for (const auto& [from, to] : *changes) {
      change(answer, std::string(from.str()), to.value_or(""));
    }
  }
  return answer;
}

}  // namespace

Answer solution_of(const std::string& job) {
  return {"the solution", os::read_file("solutions/11-speed/" + job + ".cl")};
}

std::vector<Answer> steps_of(const std::string& job, const cl::Device& device) {
  const toml::table all = toml::parse(os::read_file(steps_file), std::string_view(steps_file));
  std::vector<Answer> answers;
  if (const auto* steps = all[job][is_gpu(device) ? "gpu" : "cpu"].as_array()) {
    steps->for_each([&](const toml::table& step) { answers.push_back(step_from(step, job)); });
  }
  return answers;
}

}  // namespace gpulab::peers
