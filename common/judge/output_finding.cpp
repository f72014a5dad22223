#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text/text.hpp"
#include "course/source/launch_part.hpp"
#include "course/source/signature.hpp"
#include "judge/findings.hpp"
#include "judge/naming.hpp"
#include "judge/patterns.hpp"
#include "judge/value_table.hpp"
#include "protocol/signature_match.hpp"

namespace gpulab {
namespace {

/// A buffer that starts with data counts as unwritten only if nothing in it changed.
bool only_unwritten(const Comparison& failure) {
  for (std::size_t cell = 0; cell < failure.size(); ++cell) {
    const bool matters =
        !failure.is_right(cell) || !failure.trial().plan().buffers[failure.buffer().index].poisoned;
    if (matters && !failure.is_untouched(cell)) {
      return false;
    }
  }
  return true;
}

/// 0 if the simulator saw no store to the buffer.
int store_line(const Evidence& evidence, const std::string& buffer) {
  if (evidence.simulator != nullptr) {
    for (const auto& [index, outcome] : evidence.simulator->outcomes) {
      if (const auto found = outcome.store_lines.find(buffer); found != outcome.store_lines.end()) {
        return found->second;
      }
    }
  }
  return 0;
}

/// Under launch code a buffer has a new name in each kernel. This finds its last use.
std::vector<Excerpt> last_writer(const Evidence& evidence, const std::vector<KernelInfo>& kernels,
                                 const Comparison& failure, std::size_t case_index) {
  const Plan& plan = failure.trial().plan();
  const std::string& name = plan.buffers.at(failure.buffer().index).name;
  for (std::size_t step = plan.steps.size(); step-- > 0;) {
    const Step& launch = plan.steps[step];
    const auto argument =
        std::find_if(launch.arguments.begin(), launch.arguments.end(), [&](const Argument& given) {
          return given.kind == Argument::Kind::buffer && given.buffer == failure.buffer().index;
        });
    if (argument == launch.arguments.end()) {
      continue;
    }
    std::vector<Excerpt> excerpts{{launch.line, "the last launch that gets " + name}};
    const KernelInfo* kernel = find_kernel(kernels, launch.kernel);
    const auto position = static_cast<std::size_t>(argument - launch.arguments.begin());
    if (evidence.simulator != nullptr && evidence.simulator->outcomes.contains(case_index) &&
        kernel != nullptr && position < kernel->parameters.size()) {
      const auto& lines = evidence.simulator->outcomes.at(case_index).store_lines;
      if (const auto store = lines.find(kernel->parameters[position].name); store != lines.end()) {
        excerpts.push_back({store->second, name + " is written here"});
      }
    }
    return excerpts;
  }
  return {{launch_code_line(evidence.source, evidence.exercise.name), "no launch gets " + name}};
}

/// The last launch whose kernel may write the buffer, or the first if none may.
std::size_t writing_step(const Exercise& exercise, const Comparison& failure) {
  const std::vector<KernelInfo> kernels = kernels_of(exercise);
  const std::vector<Step>& steps = failure.trial().plan().steps;
  for (std::size_t step = steps.size(); !exercise.has_launch_code && step-- > 0;) {
    const KernelInfo* kernel = find_kernel(kernels, steps[step].kernel);
    for (std::size_t place = 0; kernel != nullptr && place < kernel->parameters.size(); ++place) {
      const Argument& argument = steps[step].arguments.at(place);
      if (argument.kind == Argument::Kind::buffer && argument.buffer == failure.buffer().index &&
          !kernel->parameters[place].is_const) {
        return step;
      }
    }
  }
  return 0;
}

}  // namespace

std::string distance_text(const Comparison& failure) {
  const std::size_t cell = failure.wrong_cells().front();
  const double distance = std::abs(failure.actual(cell) - failure.expected(cell));
  if (failure.allowed_error(cell) == 0 || !std::isfinite(distance) || failure.is_poison(cell)) {
    return {};
  }
  return fmt::format("The first is off by {:.3g}, where rounding allows {:.3g}.", distance,
                     failure.allowed_error(cell));
}

Finding output_finding(const Evidence& evidence,
                       const std::map<std::size_t, Comparison>& failures) {
  const Comparison& smallest = failures.begin()->second;
  const std::vector<KernelInfo> kernels = named_kernels(evidence);
  const auto name_for = [&](const Comparison& failure) {
    return buffer_name(kernels, failure.trial().plan(), failure.buffer().index);
  };
  const std::string name = name_for(smallest);
  std::vector<Comparison> alike;
  for (const auto& [index, failure] : failures) {
    if (name_for(failure) == name) {
      alike.push_back(failure);
    }
  }

  const bool unwritten = std::all_of(alike.begin(), alike.end(), only_unwritten);
  const std::vector<std::size_t>& wrong = smallest.wrong_cells();
  const bool shows_poison = std::any_of(wrong.begin(), wrong.end(),
                                        [&](std::size_t cell) { return smallest.is_poison(cell); });
  std::vector<std::string> sentences{
      name_pattern(alike),
      shows_poison ? "A cell that shows [?] was never written." : "Wrong cells are in brackets.",
      distance_text(smallest)};
  std::erase(sentences, "");

  const std::vector<Excerpt> excerpts =
      evidence.exercise.has_launch_code
          ? last_writer(evidence, kernels, smallest, failures.begin()->first)
          : std::vector<Excerpt>{{store_line(evidence, name), name + " is written here"}};
  const int line = excerpts.back().line;
  return {.code = unwritten ? Code::unwritten_output : Code::wrong_output,
          .line = line != 0 ? line : kernels.front().line,
          .title = fmt::format(
              "{} of {} in {} {} {}", wrong.size(), count_of(smallest.size(), "cell"), name,
              wrong.size() == 1 ? "is" : "are", unwritten ? "never written" : "wrong"),
          .excerpts = excerpts,
          .table = value_table(smallest, kernels),
          .explanation = join(sentences, " "),
          .seen_with = describe_case_after(evidence.exercise, smallest.trial(),
                                           writing_step(evidence.exercise, smallest))};
}

}  // namespace gpulab
