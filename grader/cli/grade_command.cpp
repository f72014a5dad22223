#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>

#include "base/text/text.hpp"
#include "cli/options.hpp"
#include "grader/cli/instructor_commands.hpp"
#include "grader/intake/submission.hpp"
#include "grader/marking/local_run.hpp"
#include "grader/marking/shards.hpp"
#include "grader/marking/slurm.hpp"
#include "grader/marking/timed_run.hpp"
#include "grader/publish/publish.hpp"
#include "grader/sandbox/sandbox.hpp"
#include "report/terminal.hpp"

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

/// What a merge must share with its shards. Its machine may have no device.
CheckSettings settings_without_device(const GradeRequest& request) {
  return {.seed = request.running.seed, .outputs_only = request.running.outputs_only};
}

/// How the answers are run here. It starts no kernel.
CheckSettings grading_settings(const Course& course, const GradeRequest& request) {
  CheckSettings settings = request.running.settings();
  if (!request.no_sandbox) {
    settings.confinement =
        open_sandbox(course, settings, {request.input, request.output, request.course_file});
  }
  return settings;
}

std::vector<StudentResults> collect(const Marking& marking, const Intake& intake,
                                    const ResultFinder& find) {
  std::vector<StudentResults> students;
  students.reserve(intake.submissions.size());
  for (const Submission& submission : intake.submissions) {
    students.push_back(marking.results_of(submission, find));
  }
  return students;
}

/// A call whose course file and class have been read.
struct GradeCall {
  const Course& course;
  const GradeRequest& request;
  const Scheme& scheme;
  const Selection& selection;
  const Intake& intake;
  const Upload& upload;
  os::Path store;
  TimedRun& timed;
};

void grade_here(const GradeCall& call) {
  const CheckSettings settings = call.scheme.adjust(grading_settings(call.course, call.request));
  const Marking marking(call.course, call.selection, call.scheme, settings);
  call.timed.require_fit(settings);
  const std::vector<Check> checks = marking.checks(call.intake.submissions);
  const LocalRun run(marking, checks, settings, call.store, job_count(call.request.jobs));
  call.timed.time_answers(marking, checks, settings, call.store);
  const GradedClass graded{
      call.course,
      call.selection,
      call.intake,
      call.upload,
      {settings.device.name, settings.outputs_only},
      collect(marking, call.intake,
              call.timed.over([&](const std::string& key) { return run.find(key); }))};
  publish(graded, call.request.output, run.account() + call.timed.account());
  require_every_mark(graded.students);
}

void grade_shard(const GradeCall& call) {
  const CheckSettings settings = call.scheme.adjust(grading_settings(call.course, call.request));
  const Marking marking(call.course, call.selection, call.scheme, settings);
  call.timed.require_fit(settings);
  const std::vector<Check> checks =
      open_shard(parse_shard(call.request.shard), marking.checks(call.intake.submissions), marking,
                 settings, call.store);
  const LocalRun run(marking, checks, settings, call.store, job_count(call.request.jobs));
  call.timed.time_answers(marking, checks, settings, call.store);
  fmt::print("Shard {} on {}.\n{}\n", call.request.shard, RunFacts{settings.device.name}.place(),
             run.account() + call.timed.account());
  std::map<std::string, Result> spoiled = run.spoiled();
  spoiled.insert(call.timed.spoiled().begin(), call.timed.spoiled().end());
  for (const auto& [key, result] : spoiled) {
    fmt::print("\n{}", format_result(result));
  }
  if (!spoiled.empty()) {
    throw std::runtime_error(
        fmt::format("{} could not be checked\nMend the cause above and run this shard again.",
                    count_of(spoiled.size(), "answer")));
  }
}

void merge_shards(const GradeCall& call) {
  const CheckSettings settings = call.scheme.adjust(settings_without_device(call.request));
  const Marking marking(call.course, call.selection, call.scheme, settings);
  const Merge merge(call.request.merge, marking, call.store);
  const GradedClass graded{
      call.course,
      call.selection,
      call.intake,
      call.upload,
      {merge.devices(), settings.outputs_only},
      collect(marking, call.intake,
              call.timed.over([&](const std::string& key) { return merge.find(key); }))};
  publish(graded, call.request.output,
          fmt::format("Merged {}.", count_of(call.request.merge, "shard")));
  if (const std::vector<std::string> debts = merge.debts(marking.checks(call.intake.submissions));
      !debts.empty()) {
    throw std::runtime_error(
        fmt::format("some answers are unchecked, and their students have no mark yet\n{}\n"
                    "Run those shards, and merge again.",
                    join(debts, "\n")));
  }
  require_every_mark(graded.students);
}

void hand_to_slurm(const GradeCall& call) {
  GradeRequest job = call.request;
  job.slurm = {};
  job.jobs = job_count(std::max<std::uint64_t>(job.jobs, 1));
  // Falling back on the CPU would hide a node whose GPU does not work.
  if (job.running.device.empty() && contains(call.request.slurm.resources, "gpu")) {
    job.running.device = "gpu";
  }
  GradeRequest defaults;
  std::vector<std::string> arguments = words_for(options_of(job), options_of(defaults));
  arguments.insert(arguments.begin(), "grade");
  fmt::print("{}", submit_to_slurm(call.request.slurm, arguments, job_count(job.jobs),
                                   call.course.root(), os::Path(job.output) / "slurm"));
}

int run_grade(const Course& course, const GradeRequest& request) {
  require_sound_request(request);
  require_sound_sharing(request);
  const Scheme scheme = read_course_file(course, request.course_file);
  const Selection selection = scheme.select(course, request.selectors);
  TimedRun timed(course, selection, scheme);
  Intake intake = read_class(course, selection, request.input, request.output);
  const Upload upload(request.upload, request.output, intake);
  const os::Path output = request.output;
  const GradeCall call{course, request, scheme, selection, intake, upload, output / "store", timed};
  try {
    os::require_writable_folder(output / "feedback");
    if (request.slurm.shards > 0) {
      hand_to_slurm(call);
    } else if (request.merge > 0) {
      merge_shards(call);
    } else if (!request.shard.empty()) {
      grade_shard(call);
    } else {
      grade_here(call);
    }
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
