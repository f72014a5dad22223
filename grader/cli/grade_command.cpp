#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>

#include "cli/options.hpp"
#include "grader/cli/instructor_commands.hpp"
#include "grader/cluster/shards.hpp"
#include "grader/cluster/slurm.hpp"
#include "grader/export/exports.hpp"
#include "grader/intake/submission.hpp"
#include "grader/lms/upload.hpp"
#include "grader/marking/local_run.hpp"
#include "grader/marking/timed_run.hpp"
#include "grader/report/class_report.hpp"
#include "grader/sandbox/sandbox.hpp"
#include "grader/store/output_folder.hpp"
#include "report/terminal.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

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

/// All that the exports are made from.
struct GradedClass {
  const Course& course;
  const Selection& selection;
  const Intake& intake;
  const Upload& upload;
  RunFacts facts;
  /// In the order of the intake's submissions.
  std::vector<StudentResults> students;
};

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
  if (!simulator_is_installed() && !request.running.outputs_only) {
    throw std::runtime_error(
        "this build has no Oclgrind, so it cannot mark safety or efficiency\n"
        "Install it (see docs/troubleshooting.md), or mark outputs alone with --outputs-only.");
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
        open_sandbox(course, settings.device, {request.input, request.output, request.course_file});
  }
  return settings;
}

/// Returns the names of what it wrote in the output folder.
std::vector<std::string> write_exports(const GradedClass& graded, const GradeRequest& request) {
  const os::Path output = request.output;
  std::set<std::string> ids;
  for (const StudentResults& student : graded.students) {
    os::write_file(output / "feedback" / (student.id + ".txt"), feedback_text(student));
    ids.insert(student.id);
  }
  remove_other_feedback(output / "feedback", ids);
  os::write_file_in_parts(output / "results.json", [&](const os::TextSink& write) {
    write_results_json(graded.facts, graded.students, write);
  });
  os::write_file(output / "grades.csv", grades_csv(graded.selection, graded.students));
  std::vector<std::string> written{"grades.csv", "results.json", "feedback/"};
  os::write_file(output / "intake.txt", intake_account(graded.intake));
  written.emplace_back("intake.txt");
  const std::vector<std::string> uploads = graded.upload.write(graded.students);
  written.insert(written.end(), uploads.begin(), uploads.end());

  const std::vector<IdenticalAnswers> identical =
      identical_answers(graded.course, graded.selection, graded.intake.submissions);
  write_similarity_folder(graded.course, graded.selection, graded.intake.submissions, identical,
                          output / "similarity");
  os::write_file_in_parts(output / "report.html", [&](const os::TextSink& write) {
    write_report(
        {graded.course, graded.selection, graded.intake, graded.facts, graded.students, identical},
        write);
  });
  written.insert(written.end(), {"similarity/", "report.html"});

  return written;
}

void print_summary(const GradedClass& graded) {
  std::size_t width = 0;
  for (const StudentResults& student : graded.students) {
    width = std::max(width, character_count(printable(student.id)));
  }
  for (const StudentResults& student : graded.students) {
    const std::string id = printable(student.id);
    fmt::print("{}{}  {}", id, std::string(width - character_count(id), ' '),
               format_total(student.results, Style(stdout)));
  }
  for (const Submission& submission : graded.intake.submissions) {
    if (!submission.trouble.empty()) {
      fmt::print("{} {}: {}\n", Style(stdout)(Tone::doubtful, "Unchecked:"), submission.id,
                 printable(submission.trouble));
    }
  }
  for (const std::string& remark : graded.intake.remarks) {
    fmt::print("{} {}\n", Style(stdout)(Tone::doubtful, "To look at:"), printable(remark));
  }
  fmt::print("\nGraded {} on {}{}.\n", count_of(graded.students.size(), "student"),
             graded.facts.device, graded.facts.outputs_only ? ", by outputs alone" : "");
  fmt::print("{}", graded.upload.summary(graded.students));
}

void require_every_mark(const std::vector<StudentResults>& students) {
  const auto open = std::count_if(
      students.begin(), students.end(),
      [](const StudentResults& student) { return !total_of(student.results).complete; });
  if (open > 0) {
    throw std::runtime_error(
        fmt::format("there is no mark yet for {}: an answer could not be checked\nThe feedback "
                    "says why. Mend that and grade again.",
                    count_of(static_cast<std::uint64_t>(open), "student")));
  }
}

/// Writes the exports and the summary. `account` tells where the results came from.
void publish(const GradedClass& graded, const GradeRequest& request, const std::string& account) {
  const ExportLock lock(request.output);
  const std::vector<std::string> written = write_exports(graded, request);
  print_summary(graded);
  fmt::print("{}\nWrote {} in {}\n", account, join_in_words(written), request.output);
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
  publish(graded, call.request, run.account() + call.timed.account());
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
  fmt::print("Shard {} on {}.\n{}\n", call.request.shard, settings.device.name,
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
  publish(graded, call.request, fmt::format("Merged {}.", count_of(call.request.merge, "shard")));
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
