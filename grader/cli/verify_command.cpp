#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <stdexcept>

#include "base/os/parallel.hpp"
#include "base/text/text.hpp"
#include "cli/options.hpp"
#include "course/installation.hpp"
#include "grader/authoring/proofs.hpp"
#include "grader/cli/instructor_commands.hpp"
#include "report/progress_line.hpp"
#include "report/style.hpp"

namespace gpulab {
namespace {

struct VerifyRequest {
  std::vector<std::string> selectors;
  std::uint64_t mutants = 1;
  bool all_mutants = false;
  bool quick = false;
  std::uint64_t jobs = 0;
  std::string verdicts;
  bool rewrite = false;
  std::string course_file;
  RunOptions running;
};

std::string tally(const std::vector<Proof>& proofs) {
  std::vector<std::string> counts;
  for (const auto& [kind, noun] : {std::pair{Proof::Kind::solution, "solution"},
                                   {Proof::Kind::stub, "stub"},
                                   {Proof::Kind::lazy_answer, "lazy answer"},
                                   {Proof::Kind::serial_answer, "serial answer"},
                                   {Proof::Kind::wrong_variant, "wrong variant"},
                                   {Proof::Kind::right_variant, "right variant"},
                                   {Proof::Kind::mutant, "mutant"}}) {
    std::uint64_t count = 0;
    for (const Proof& proof : proofs) {
      count += proof.kind == kind ? 1 : 0;
    }
    counts.push_back(count_of(count, noun));
  }
  return join_in_words(counts);
}

/// An exercise from an older kit has none, so this is no fault.
void name_those_without_serial_answer(const Course& course, const Selection& selection,
                                      const std::vector<Proof>& proofs) {
  for (const Exercise* exercise : selection) {
    const bool has_one = std::ranges::any_of(proofs, [&](const Proof& proof) {
      return proof.exercise == exercise && proof.kind == Proof::Kind::serial_answer;
    });
    if (!has_one && exercise->form.has_kernels && !exercise->may_be_serial &&
        exercise->fault.empty()) {
      fmt::print("No serial answer was tried for {0}. Add {1}/wrong/{0}.serial.cl.\n",
                 exercise->name, os::display_path(course.solution_path(*exercise).parent_path()));
    }
  }
}

/// The table that --verdicts names, or nothing.
std::string stored_verdicts(const VerifyRequest& request) {
  if (request.verdicts.empty()) {
    if (request.rewrite) {
      throw std::runtime_error("--rewrite goes with --verdicts FILE");
    }
    return {};
  }
  if (request.running.outputs_only) {
    throw std::runtime_error("--verdicts needs the whole verdict: leave --outputs-only out");
  }
  return request.rewrite && !std::filesystem::exists(request.verdicts)
             ? ""
             : os::read_file(request.verdicts);
}

/// Returns the number of differences.
std::size_t hold_against(const Course& course, const std::string& stored,
                         const VerdictTable& verdicts, const VerifyRequest& request) {
  if (request.rewrite) {
    os::write_file(request.verdicts, verdicts.merged_into(stored));
    return 0;
  }
  const std::vector<std::string> differences = verdicts.differences_from(stored);
  if (!differences.empty()) {
    fmt::print(
        "{}\nIf the new verdicts are right, record them: gpulab verify {}--verdicts {} "
        "--rewrite{}\n\n",
        join(differences, "\n"),
        request.selectors.empty() ? "" : join(request.selectors, " ") + " ", request.verdicts,
        labs_option_for(course.own_folder()));
  }
  return differences.size();
}

/// With an own folder and no selector, its exercises are meant.
Selection exercises_to_verify(const Course& course, const std::vector<std::string>& selectors) {
  Selection selection = course.select(selectors);
  const auto is_kits = [](const Exercise* exercise) { return exercise->own_folder.empty(); };
  if (selectors.empty() && !course.own_folder().empty()) {
    std::erase_if(selection, is_kits);
    if (selection.empty()) {
      throw std::runtime_error(os::display_path(course.own_folder()) + " holds no exercise");
    }
  }
  if (const auto kits = std::ranges::find_if(selection, is_kits);
      kits != selection.end() && is_installed_kit(course)) {
    throw std::runtime_error(
        fmt::format("an installed gpulab has no solution for {}\nIt verifies only your own labs. "
                    "Verify the kit's labs in a checkout of the kit.",
                    (*kits)->name));
  }
  return selection;
}

int run_verify(const Course& course, const VerifyRequest& request) {
  const Selection selection = exercises_to_verify(course, request.selectors);
  const std::string stored = stored_verdicts(request);
  VerdictTable verdicts(course);
  Checker checker(request.running.settings());
  std::vector<Proof> proofs;
  for (const Exercise* exercise : selection) {
    for (Proof& proof :
         proofs_for(course, *exercise, checker.settings(),
                    request.all_mutants ? std::numeric_limits<std::size_t>::max() : request.mutants,
                    &verdicts, request.quick ? Pace::until_first_loss : Pace::thrifty)) {
      proofs.push_back(std::move(proof));
    }
  }

  std::atomic<std::uint64_t> faults = 0;
  {
    ProgressLine progress("Verifying", proofs.size());
    os::for_each_index(proofs.size(), job_count(request.jobs), [&](std::size_t index) {
      std::string complaint;
      try {
        complaint = proofs[index].attempt(checker);
      } catch (const std::runtime_error& error) {
        complaint = error.what();
      }
      faults += complaint.empty() ? 0 : 1;
      progress.advance(
          complaint.empty()
              ? ""
              : fmt::format("{} {}\n\n",
                            Style(stdout)(Tone::bad, proofs[index].exercise->name + ":"),
                            trim(complaint)));
    });
  }

  faults += hold_against(course, stored, verdicts, request);
  fmt::print("Tried {}: {}.\n", tally(proofs),
             faults == 0 ? "all is well" : count_of(faults, "fault"));
  if (checker.settings().outputs_only) {
    fmt::print("Variants, mutants and budgets were skipped: they need the simulator.\n");
  } else {
    name_those_without_serial_answer(course, selection, proofs);
  }
  if (!checker.settings().has_device() &&
      std::ranges::any_of(selection,
                          [](const Exercise* exercise) { return !exercise->form.has_kernels; })) {
    fmt::print("The answers to host exercises were skipped: they need a device.\n");
  }
  return faults == 0 ? exit_passed : exit_not_passed;
}

}  // namespace

Command verify_command() {
  const auto request = std::make_shared<VerifyRequest>();
  return {"verify", "Prove that exercises are fit to hand out",
          request->running.after({
              selectors_option(request->selectors),
              {"--mutants", "N", "Mutants to try of each solution, picked by the seed (default 1)",
               &request->mutants},
              {"--all-mutants", "", "Try every mutant", &request->all_mutants},
              {"--quick", "",
               "Do not ask the device about a variant in which the simulator finds an error",
               &request->quick},
              {"--verdicts", "FILE",
               "Hold the results of solutions and variants against this table", &request->verdicts},
              {"--rewrite", "", "Write the results into that table instead", &request->rewrite},
              own_labs_course_option(request->course_file),
              jobs_option(request->jobs),
          }),
          [request](const Course& course) { return run_verify(course, *request); },
          Needs::solutions};
}

}  // namespace gpulab
