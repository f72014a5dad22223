#include <fmt/core.h>

#include "base/text/text.hpp"
#include "cli/options.hpp"
#include "course/scheme.hpp"
#include "grader/cli/drafts.hpp"
#include "grader/cli/instructor_commands.hpp"
#include "grader/deploy/gradescope/autograder.hpp"
#include "grader/deploy/gradescope/results.hpp"

namespace gpulab {
namespace {

struct GradescopeRequest {
  std::string output = "autograder.zip";
  std::vector<std::string> selectors;
  std::string course_file;
  bool outputs_only = false;
  bool no_sandbox = false;
  std::string results;
  std::string device;
  std::string archive;
};

void write_autograder(const Course& course, const GradescopeRequest& request) {
  const Scheme scheme = read_course_file(course, request.course_file);
  if (const TermRules& term = scheme.term;
      !term.adjustments.empty() || !term.roster.empty() || !term.by_hand.empty() || term.late) {
    throw std::runtime_error(request.course_file +
                             " has adjust, roster, [by_hand] or [late], which Gradescope handles "
                             "itself\nGive a copy of the file without them.");
  }
  AutograderPlan plan{scheme.select(course, request.selectors),
                      request.course_file,
                      request.outputs_only,
                      request.no_sandbox,
                      request.device,
                      request.archive};
  const Drafts drafts(plan.selection);
  os::write_file(request.output, zip_of(autograder_files(course, plan)));
  fmt::print("Wrote {}, which grades {}.\nUpload it under Configure Autograder.\n", request.output,
             count_of(plan.selection.size(), "exercise"));
  if (request.archive.empty()) {
    fmt::print(
        "Without --archive it cannot be set up on Gradescope's default image: see "
        "docs/gradescope.md.\n");
  }
  drafts.require_none(request.output);
}

void convert_results(const GradescopeRequest& request) {
  const bool graded = std::filesystem::exists(request.results);
  const std::string text =
      gradescope_results(graded ? std::optional(os::read_file(request.results)) : std::nullopt);
  if (request.output.ends_with(".zip")) {
    throw std::runtime_error("--convert needs --out, for the file that Gradescope reads");
  }
  os::write_file(request.output, text);
  if (!graded) {
    throw std::runtime_error(
        fmt::format("there is no file {}, so {} has no score", request.results, request.output));
  }
}

}  // namespace

Command gradescope_command() {
  const auto request = std::make_shared<GradescopeRequest>();
  return {
      "gradescope",
      "Write an autograder for Gradescope",
      {{"--out", "FILE", "Where it goes (default: autograder.zip)", &request->output},
       {"--only", "SELECTOR", "Grade this exercise or lab; may be repeated", &request->selectors},
       course_option(request->course_file),
       {"--archive", "FILE", "Add the packed program, which the default image needs",
        &request->archive},
       {"--device", "D", "The device there; none leaves the second opinion out", &request->device},
       {"--outputs-only", "", "Leave the simulator out: no safety, no efficiency",
        &request->outputs_only},
       {"--no-sandbox", "", "Run the submissions unconfined there", &request->no_sandbox},
       {"--convert", "RESULTS",
        "What the autograder calls: put one student's results.json in Gradescope's form",
        &request->results}},
      [request](const Course& course) {
        request->results.empty() ? write_autograder(course, *request) : convert_results(*request);
        return exit_passed;
      },
      Needs::own_kit};
}

}  // namespace gpulab
