#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text/text.hpp"
#include "judge/findings.hpp"
#include "judge/naming.hpp"
#include "judge/output_causes.hpp"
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

/// The last launch whose kernel may write the buffer, or the first if none may.
std::size_t writing_step(const std::vector<KernelInfo>& kernels, const Comparison& failure) {
  const std::vector<Step>& steps = failure.trial().plan().steps;
  for (std::size_t step = steps.size(); step-- > 0;) {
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

/// "29 of 32 cells are right. The largest error is 3, in out[7]."
std::string nearness_text(const Comparison& failure, const std::string& name) {
  const std::size_t right = failure.size() - failure.wrong_cells().size();
  std::string text = right == 0 ? ""
                                : fmt::format("{} of {} cells {} right.", right, failure.size(),
                                              right == 1 ? "is" : "are");
  double largest = 0;
  std::size_t worst = 0;
  for (const std::size_t cell : failure.wrong_cells()) {
    const double error = std::abs(failure.actual(cell) - failure.expected(cell));
    if (!failure.is_poison(cell) && std::isfinite(error) && error > largest) {
      largest = error;
      worst = cell;
    }
  }
  if (largest == 0) {
    return text;
  }
  const Layout& layout = failure.trial().layout(failure.buffer());
  text += fmt::format("{}The largest error is {}, in {}[{}]{}", text.empty() ? "" : " ",
                      failure.element() == Element::f32 ? fmt::format("{:.3g}", largest)
                                                        : fmt::format("{:.0f}", largest),
                      name, worst / layout.lanes,
                      layout.lanes == 1 ? "" : fmt::format(".s{:x}", worst % layout.lanes));
  const double allowed = failure.allowed_error(worst);
  return text + (allowed == 0 ? "." : fmt::format(", where rounding allows {:.3g}.", allowed));
}

}  // namespace

void Conventions::place_outputs(const Evidence& evidence, const Comparison& failure,
                                std::size_t /*case_index*/, Finding& finding) const {
  const Trial& trial = failure.trial();
  const std::string name =
      buffer_name(evidence.named_kernels(), trial.plan(), failure.buffer().index);
  finding.excerpts = {{store_line(evidence, name), name + " is written here"}};
  finding.seen_with = describe_launch(trial, 0) +
                      launch_number(trial, writing_step(signatures(), failure), "after launch") +
                      data_text(trial);
}

Finding wrong_cells_finding(const Comparison& failure, const std::string& name, bool unwritten) {
  const std::size_t wrong = failure.wrong_cells().size();
  return {
      .code = unwritten ? Code::unwritten_output : Code::wrong_output,
      .title = fmt::format("{} of {} in {} {} {}", wrong, count_of(failure.size(), "cell"), name,
                           wrong == 1 ? "is" : "are", unwritten ? "never written" : "wrong")};
}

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
  const std::vector<KernelInfo> kernels = evidence.named_kernels();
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
  const OutputCause cause = name_cause(evidence, alike);
  std::vector<std::string> sentences{
      cause.text.empty() ? name_pattern(alike) : cause.text,
      shows_poison ? "A cell that shows [?] was never written." : "Wrong cells are in brackets.",
      nearness_text(smallest, name)};
  std::erase(sentences, "");

  Finding finding = wrong_cells_finding(smallest, name, unwritten);
  evidence.kind.place_outputs(evidence, smallest, failures.begin()->first, finding);
  finding.case_name = smallest.trial().name();
  const int line = finding.excerpts.back().line;
  const KernelInfo* first = find_kernel(kernels, smallest.trial().plan().steps.front().kernel);
  finding.line = line != 0 ? line : (first != nullptr ? *first : kernels.front()).line;
  if (cause.line != 0 && std::ranges::count(finding.excerpts, cause.line, &Excerpt::line) == 0) {
    finding.excerpts.insert(cause.line < line ? finding.excerpts.begin() : finding.excerpts.end(),
                            {cause.line, "the likely cause"});
  }
  finding.table = value_table(smallest, kernels);
  finding.explanation = join(sentences, " ");
  return finding;
}

}  // namespace gpulab
