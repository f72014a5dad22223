#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>

#include "base/text/text.hpp"
#include "cli/options.hpp"
#include "grader/cli/instructor_commands.hpp"
#include "grader/intake/submission.hpp"
#include "grader/marking/class_marks.hpp"
#include "grader/marking/slurm.hpp"
#include "grader/publish/publish.hpp"
#include "grader/sandbox/sandbox.hpp"

namespace gpulab {
namespace {

struct GradeRequest {
  std::string input;
  std::string output;
  std::vector<std::string> selectors;
  std::string course_file;
  UploadOptions upload;
  std::string shard;
  std::uint64_t merge = 0;
  SlurmRequest slurm;
  std::uint64_t jobs = 0;
  RunOptions running;
  bool no_sandbox = false;
};

std::vector<Option> options_of(GradeRequest& request) {
  return request.running.after({
      {"INPUT", "", "The class: a download from Canvas, Moodle or TMS, or a folder", &request.input,
       true},
      {"--out", "DIR", "Where the marks and the feedback go", &request.output, true},
      {"--only", "SELECTOR", "Grade this exercise or lab; may be repeated", &request.selectors},
      course_option(request.course_file),
      {"--gradebook", "FILE", "The Canvas gradebook or Moodle worksheet to fill in",
       &request.upload.gradebook},
      {"--column", "TITLE", "The gradebook's column for the marks", &request.upload.column},
      {"--shard", "I/N", "Do only share I of N of the checks, for a later --merge", &request.shard},
      {"--merge", "N", "Write the marks from what N shards have stored", &request.merge},
      {"--slurm", "N", "Submit N shards and their merge to Slurm", &request.slurm.shards},
      {"--gres", "SPEC", "What each shard asks Slurm for, such as gpu:1", &request.slurm.resources},
      {"--sbatch", "OPTION", "An option for sbatch: --sbatch=--time=30; may be repeated",
       &request.slurm.options},
      jobs_option(request.jobs),
      {"--no-sandbox", "", "Run the submissions unconfined, with all your rights",
       &request.no_sandbox},
  });
}

/// Refuses what is wrong with the call, before any work.
void require_sound_request(const GradeRequest& request) {
  if (std::error_code absent; std::filesystem::equivalent(request.input, request.output, absent)) {
    throw std::runtime_error(
        "--out names the input folder, which grading never changes: give another");
  }
  if (os::lies_within(request.input, os::Path(request.output) / "similarity")) {
    throw std::runtime_error(
        "the input lies in similarity/, which grading rewrites: give another --out");
  }
}

void require_sound_sharing(const GradeRequest& request) {
  const SlurmRequest& slurm = request.slurm;
  if (int{!request.shard.empty()} + int{request.merge > 0} + int{slurm.shards > 0} > 1) {
    throw std::runtime_error("give only one of --shard, --merge and --slurm");
  }
  if (!request.shard.empty()) {
    parse_shard(request.shard);
  }
  if (std::max(request.merge, slurm.shards) > most_shards) {
    throw std::runtime_error(fmt::format("there can be up to {} shards", most_shards));
  }
  if (slurm.shards == 0 && !(slurm.resources.empty() && slurm.options.empty())) {
    throw std::runtime_error("--gres and --sbatch go with --slurm N");
  }
  if (slurm.shards > 0 && request.running.seed != default_seed) {
    throw std::runtime_error(
        "other users of a cluster can see a job's arguments\n"
        "Put the seed in a course file, and give that with --course.");
  }
}

/// How the answers are run here. It starts no kernel.
CheckSettings grading_settings(const Course& course, const GradeRequest& request) {
  if (request.merge > 0) {
    // Its machine may have no device.
    return {.seed = request.running.seed, .outputs_only = request.running.outputs_only};
  }
  CheckSettings settings = request.running.settings();
  if (!request.no_sandbox) {
    settings.confinement =
        open_sandbox(course, settings, {request.input, request.output, request.course_file});
  }
  return settings;
}

void hand_to_slurm(const Course& course, const GradeRequest& request) {
  GradeRequest job = request;
  job.slurm = {};
  job.jobs = job_count(std::max<std::uint64_t>(job.jobs, 1));
  // Falling back on the CPU would hide a node whose GPU does not work.
  if (job.running.device.empty() && contains(request.slurm.resources, "gpu")) {
    job.running.device = "gpu";
  }
  GradeRequest defaults;
  std::vector<std::string> arguments = words_for(options_of(job), options_of(defaults));
  arguments.insert(arguments.begin(), "grade");
  fmt::print("{}", submit_to_slurm(request.slurm, arguments, job_count(job.jobs), course.root(),
                                   os::Path(job.output) / "slurm"));
}

int run_grade(const Course& course, const GradeRequest& request) {
  require_sound_request(request);
  require_sound_sharing(request);
  const Scheme scheme = read_course_file(course, request.course_file);
  const Selection selection = scheme.select(course, request.selectors);
  const os::Path output = request.output;
  // Before Slurm gets a job that must fail.
  yardsticks_of(course, selection, scheme);
  Intake intake = read_class(course, selection, request.input, output);
  const Upload upload(request.upload, output, intake);
  try {
    os::require_writable_folder(output / "feedback");
    if (request.slurm.shards > 0) {
      hand_to_slurm(course, request);
      return exit_passed;
    }
    const CheckSettings settings = grading_settings(course, request).under(scheme);
    const auto shard =
        request.shard.empty() ? std::nullopt : std::optional(parse_shard(request.shard));
    const Marking marking(course, selection, scheme, settings);
    ClassMarks marks = request.merge > 0 ? merge_marks(marking, intake.submissions,
                                                       output / "store", request.merge)
                                         : mark_here(marking, intake.submissions, output / "store",
                                                     job_count(request.jobs), shard);
    const GradedClass graded{course, selection,   intake,
                             upload, marks.facts, std::move(marks.students)};
    if (shard) {
      fmt::print("Shard {} on {}.\n{}\n", request.shard, RunFacts{settings.device.name}.place(),
                 marks.account);
    } else {
      publish(graded, output, marks.account);
    }
    if (!marks.debt.empty()) {
      throw std::runtime_error(marks.debt);
    }
    require_every_mark(graded.students);
  } catch (const std::system_error& error) {
    if (error.code().value() != ENOSPC && error.code().value() != EDQUOT) {
      throw;
    }
    throw std::runtime_error(fmt::format(
        "{}\nThe finished checks are kept. Make room, and the same command goes on from them.",
        error.what()));
  }
  return exit_passed;
}

}  // namespace

Command grade_command() {
  const auto request = std::make_shared<GradeRequest>();
  return {"grade", "Grade a class", options_of(*request),
          [request](const Course& course) { return run_grade(course, *request); }, Needs::own_kit};
}

}  // namespace gpulab
