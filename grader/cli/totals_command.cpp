#include <algorithm>
#include <stdexcept>

#include "base/text/text.hpp"
#include "grader/cli/instructor_commands.hpp"
#include "grader/publish/totals/term_exports.hpp"

namespace gpulab {
namespace {

struct TotalsRequest {
  std::vector<std::string> inputs;
  std::string output;
};

int run_totals(const TotalsRequest& request) {
  const bool has_file =
      request.inputs.size() == 1 && !std::filesystem::is_directory(request.inputs.front());
  const TermPlan plan =
      has_file ? read_term_file(request.inputs.front()) : plan_of_folders(request.inputs);
  const std::vector<TermStudent> students = term_marks(plan);
  publish_totals(plan, students, request.output);
  if (const auto open =
          std::ranges::count_if(students, [](const TermStudent& one) { return !one.percent; });
      open > 0) {
    throw std::runtime_error("there is no total yet for " +
                             count_of(static_cast<std::uint64_t>(open), "student") +
                             "\nThe lines that start with \"To look at\" say why.");
  }
  return exit_passed;
}

}  // namespace

Command totals_command() {
  const auto request = std::make_shared<TotalsRequest>();
  return {
      "totals",
      "Join the marks of a term into grades",
      {{"INPUT", "", "A term file, or the output folders of gpulab grade", &request->inputs, true},
       {"--out", "DIR", "Where totals.csv and totals.html go", &request->output, true}},
      [request](const Course& /*course*/) { return run_totals(*request); },
      Needs::own_kit};
}

}  // namespace gpulab
