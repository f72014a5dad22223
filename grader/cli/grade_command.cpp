#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <set>
#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "cli/options.hpp"
#include "grader/cli/instructor_commands.hpp"
#include "grader/intake/people.hpp"
#include "grader/intake/submission.hpp"
#include "grader/marking/adjustments.hpp"
#include "grader/marking/class_marks.hpp"
#include "grader/marking/lateness.hpp"
#include "grader/marking/slurm.hpp"
#include "grader/publish/output_folder.hpp"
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
  std::vector<std::string> adjustments;
  std::string roster;
  std::string name_encoding;
  std::string shard;
  std::uint64_t merge = 0;
  SlurmRequest slurm;
  std::uint64_t jobs = 0;
  RunOptions running;
  bool no_sandbox = false;
  std::string user;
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
      {"--keep-marks", "", "Leave the gradebook's cells that already hold a mark",
       &request.upload.keep_marks},
      {"--adjust", "FILE", "A CSV file of points and comments by hand; may be repeated",
       &request.adjustments},
      {"--roster", "FILE", "A CSV file of the students' ids and groups", &request.roster},
      {"--name-encoding", "NAME",
       "For file names that are not UTF-8: CP850, CP866, GBK (default: CP852)",
       &request.name_encoding},
      {"--shard", "I/N", "Do only share I of N of the checks, for a later --merge", &request.shard},
      {"--merge", "N", "Write the marks from what N shards have stored", &request.merge},
      {"--slurm", "N", "Submit N shards and their merge to Slurm", &request.slurm.shards},
      {"--gres", "SPEC", "What each shard asks Slurm for, such as gpu:1", &request.slurm.resources},
      {"--sbatch", "OPTION", "An option for sbatch: --sbatch=--time=30; may be repeated",
       &request.slurm.options},
      jobs_option(request.jobs),
      {"--no-sandbox", "", "Run the submissions unconfined, with all your rights",
       &request.no_sandbox},
      {"--as-user", "NAME", "For root: run submissions as this user, even with no Landlock",
       &request.user},
  });
}

/// The course file's rules, with what the command line adds.
TermRules term_rules_of(const GradeRequest& request, TermRules rules) {
  rules.adjustments.insert(rules.adjustments.end(), request.adjustments.begin(),
                           request.adjustments.end());
  rules.roster = request.roster.empty() ? rules.roster : os::Path(request.roster);
  return rules;
}

std::vector<os::Path> inputs_of(const GradeRequest& request, const TermRules& term) {
  std::vector<os::Path> inputs = term.adjustments;
  inputs.insert(inputs.end(), {request.input, request.course_file, request.upload.gradebook,
                               term.roster, term.late ? term.late->times : ""});
  std::erase(inputs, os::Path());
  return inputs;
}

void require_safe_inputs(const GradeRequest& request, const TermRules& term) {
  if (std::error_code absent; std::filesystem::equivalent(request.input, request.output, absent)) {
    throw std::runtime_error(
        "--out names the input folder, which grading never changes: give another");
  }
  for (const os::Path& input : inputs_of(request, term)) {
    if (is_an_export(input, request.output)) {
      throw std::runtime_error(input.string() +
                               " is what grading writes, and an input must never be "
                               "replaced\nMove or rename it, or give another --out.");
    }
  }
}

/// With each student under the roster's id, if there is one.
Intake read_students(const Course& course, const Selection& selection, const GradeRequest& request,
                     const TermRules& term, const Roster& roster, const Gradebook& gradebook) {
  std::set<std::string> listed;
  for (const Gradebook::Student& student : gradebook.students) {
    listed.insert(student.number);
    listed.insert(student.codes.begin(), student.codes.end());
  }
  for (const Person& person : roster.people) {
    listed.insert(person.codes.begin(), person.codes.end());
    listed.insert(folded_case(person.group));
  }
  ClassFacts facts{.knows = [&](const std::string& id) { return listed.contains(folded_case(id)); },
                   .name_encoding = request.name_encoding};
  if (term.late) {
    facts.last_moment = [&policy = *term.late, &roster](const std::vector<std::string>& codes) {
      return deadline_for(policy, roster, codes) + policy.grace;
    };
  }
  Intake intake = read_class(course, selection, request.input, request.output, facts);
  if (!roster.people.empty()) {
    join_roster(roster, gradebook, selection, intake);
  }
  return intake;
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
CheckSettings grading_settings(const Course& course, const GradeRequest& request,
                               const TermRules& term) {
  if (request.merge > 0) {
    // Its machine may have no device.
    return {.seed = request.running.seed, .outputs_only = request.running.outputs_only};
  }
  if (request.no_sandbox && !request.user.empty()) {
    throw std::runtime_error("--as-user is a part of the sandbox, which --no-sandbox turns off");
  }
  CheckSettings settings = request.running.settings();
  if (!request.no_sandbox) {
    std::vector<os::Path> secrets = inputs_of(request, term);
    secrets.emplace_back(request.output);
    settings.confinement = open_sandbox(course, settings, secrets, request.user);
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
  arguments.insert(arguments.end(),
                   {"--labs", course.own_folder().empty() ? "none" : course.own_folder().string()});
  fmt::print("{}", submit_to_slurm(request.slurm, arguments, job_count(job.jobs), course.root(),
                                   os::Path(job.output) / "slurm"));
}

int run_grade(const Course& course, const GradeRequest& request) {
  require_sound_sharing(request);
  const Scheme scheme = read_course_file(course, request.course_file);
  const TermRules term = term_rules_of(request, scheme.term);
  require_safe_inputs(request, term);
  const Selection selection = scheme.select(course, request.selectors);
  const os::Path output = request.output;
  // Before Slurm gets a job that must fail.
  yardsticks_of(course, selection, scheme);
  const Gradebook gradebook = load_gradebook(request.upload);
  const Roster roster = term.roster.empty() ? Roster() : read_roster(term.roster);
  Intake intake = read_students(course, selection, request, term, roster, gradebook);
  const Upload upload(gradebook, request.upload.keep_marks, intake);
  const std::vector<Lateness> lateness = lateness_of(term.late, roster, gradebook, intake);
  const Adjustments adjustments(term.adjustments, course, selection, scheme, intake);
  try {
    os::require_writable_folder(output / "feedback");
    if (request.slurm.shards > 0) {
      hand_to_slurm(course, request);
      return exit_passed;
    }
    const CheckSettings settings = grading_settings(course, request, term).under(scheme);
    const auto shard =
        request.shard.empty() ? std::nullopt : std::optional(parse_shard(request.shard));
    const Marking marking(course, selection, scheme, settings);
    ClassMarks marks = request.merge > 0 ? merge_marks(marking, intake.submissions,
                                                       output / "store", request.merge)
                                         : mark_here(marking, intake.submissions, output / "store",
                                                     job_count(request.jobs), shard);
    if (!shard) {
      for (std::size_t index = 0; index < marks.students.size(); ++index) {
        marks.students[index].lateness = lateness[index];
      }
      adjustments.apply(marks.students, intake, output / ".adjusted-answers");
    }
    const GradedClass graded{course,
                             selection,
                             intake,
                             upload,
                             marks.facts,
                             stamp_for(request.course_file),
                             std::move(marks.students)};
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
