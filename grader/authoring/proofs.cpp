#include "grader/authoring/proofs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "course/source/signature.hpp"
#include "grader/authoring/mutants.hpp"
#include "grader/authoring/papers.hpp"
#include "grader/authoring/variants.hpp"
#include "report/terminal.hpp"

namespace gpulab {
namespace {

std::string with_result(const std::string& complaint, const Result& result) {
  return complaint + "\n" + format_result(result);
}

/// Right outputs earn nothing in a repair, and a warm-up has no points to show what it earns.
std::string require_zero(const std::string& what, const Result& result, bool is_repair = false) {
  if (result.status == Status::unchecked ||
      result.has_error({Code::build_error, Code::signature})) {
    return with_result(what + " does not build and run", result);
  }
  const bool earns = is_repair ? result.status != Status::failed : result.shares.output > 0;
  return earns ? with_result(what + " earns points", result) : "";
}

std::string prove_faulty_stub(const Course& course, const Exercise& exercise, const Source& stub,
                              Checker& checker) {
  if (!is_untouched_stub(stub.text, exercise)) {
    return fmt::format("a stub with a planted fault is known by its copy: copy {} to {}", stub.path,
                       os::display_path(course.stub_copy_path(exercise)));
  }
  if (checker.settings().outputs_only && exercise.form.has_kernels) {
    return {};
  }
  // With a change that repairs nothing, the stub is marked like any answer.
  const Result result = checker.check(
      exercise, make_source(stub.path, stub.text + "\ntypedef int no_repair;\n", course.headers()));
  std::string complaint = require_zero("the stub", result, true);
  if (complaint.empty() && result.shares.output < 1) {
    return with_result("the stub's outputs are wrong, so its fault is not hidden", result);
  }
  if (complaint.empty() && (result.shares.safety == 1) != (exercise.planted == Planted::slow)) {
    return with_result("the stub's fault is not of the kind that .planted names", result);
  }
  return complaint;
}

std::string prove_stub(const Course& course, const Exercise& exercise, Checker& checker) {
  const Source stub = course.load(course.stub_path(exercise));
  if (exercise.is_repair()) {
    return prove_faulty_stub(course, exercise, stub, checker);
  }
  // Without its TODO the stub is compiled and run like any answer.
  const Source forced =
      make_source(stub.path, replace_all(stub.text, "TODO", ""), course.headers());
  std::string complaint =
      require_zero("the stub", checker.check(exercise, forced, Pace::until_first_loss));
  if (complaint.empty() && !is_untouched_stub(stub.text, exercise)) {
    return "the stub must hold the definition's signatures with empty bodies, a TODO, and no other "
           "code";
  }
  return complaint;
}

std::string prove_solution(const Exercise& exercise, const Result& result) {
  if (result.status != Status::passed) {
    return with_result(result.has_error({Code::over_budget})
                           ? "the solution is over its own budget"
                           : "the solution does not get full marks",
                       result);
  }
  for (std::size_t index = 0; exercise.budget && index < result.costs.size(); ++index) {
    const MeasuredCost& cost = result.costs[index];
    const std::uint64_t stated = exercise.budget->limits.at(index).solution.value_or(cost.measured);
    if (stated != cost.measured) {
      return fmt::format("the solution takes {} {}, but its limit says .solution = {}",
                         cost.measured, text_of(cost.metric).unit, stated);
    }
  }
  const bool clean = std::ranges::all_of(
      result.findings, [](const Finding& finding) { return finding.code == Code::not_checked; });
  return clean ? "" : with_result("the solution gets a warning or a note", result);
}

std::string prove_variant(const Source& source, bool right, const Result& result) {
  std::vector<std::string> departures = departures_from_markers(source, result);
  if (result.status == Status::unchecked || right != (result.status == Status::passed)) {
    departures.emplace_back(right ? "does not get full marks" : "loses no point");
  }
  return departures.empty() ? ""
                            : with_result(source.path + " " + join_in_words(departures), result);
}

std::string prove_serial(const Source& source, const Result& result) {
  if (!result.serial) {
    return with_result(source.path + " is taken for a parallel answer", result);
  }
  return result.shares.output > 0
             ? prove_variant(source, false, result)
             : with_result(source.path + " earns nothing, but a serial answer must be right",
                           result);
}

std::string prove_mutant(const Course& course, const Exercise& exercise, const Mutant& mutant,
                         Checker& checker) {
  const Source source = make_source("mutant", mutant.text, course.headers());
  const Result result = checker.check(exercise, source, Pace::until_first_loss);
  const std::string entry = exercise.name + ": " + mutant.change;
  const bool listed = equivalents_of(course, exercise).contains(entry);
  const std::string place =
      fmt::format("{}:{}", os::display_path(course.solution_path(exercise)), mutant.line);
  if (result.status == Status::unchecked) {
    return with_result(fmt::format("{}: a mutant cannot be checked:\n{}", place, entry), result);
  }
  if (listed == (result.status == Status::passed)) {
    return {};
  }
  return listed ? with_result(
                      fmt::format("{}: a mutant that is listed as equivalent loses points:\n{}",
                                  place, entry),
                      result)
                : fmt::format(
                      "{}: a mutant keeps full marks. Add a case that catches it. If the mutant is "
                      "right, put the next line in {}, with the reason indented below it:\n{}",
                      place, os::display_path(equivalents_path(course, exercise)), entry);
}

}  // namespace

std::vector<Proof> proofs_for(const Course& course, const Exercise& exercise,
                              const CheckSettings& settings, std::size_t mutants,
                              VerdictTable* verdicts, Pace pace) {
  std::vector<Proof> proofs;
  const auto add = [&](Proof::Kind kind, std::function<std::string(Checker&)> attempt) {
    proofs.push_back({kind, &exercise, std::move(attempt)});
  };
  const auto check_file = [&course, &exercise, verdicts, pace](const os::Path& path,
                                                               Checker& checker) {
    Result result = award(exercise, checker.check(exercise, course.load(path), pace),
                          Scheme::with_points_for(exercise));
    if (verdicts != nullptr) {
      verdicts->add(path, result);
    }
    return result;
  };
  add(Proof::Kind::papers,
      [&](Checker& /*checker*/) { return join(faults_in_papers(course, exercise), "\n"); });
  if (!exercise.fault.empty() || (!exercise.form.has_kernels && !settings.has_device())) {
    return proofs;
  }
  add(Proof::Kind::solution, [&, check_file](Checker& checker) {
    return prove_solution(exercise, check_file(course.solution_path(exercise), checker));
  });
  add(Proof::Kind::stub, [&](Checker& checker) { return prove_stub(course, exercise, checker); });
  // The rest overrun buffers and loop for ever on purpose, which no bare device should be given.
  if ((settings.outputs_only && exercise.form.has_kernels) ||
      !std::filesystem::exists(course.solution_path(exercise))) {
    return proofs;
  }

  for (const LazyAnswer& answer : kind_of(exercise)->lazy_answers()) {
    add(Proof::Kind::lazy_answer, [&, answer](Checker& checker) {
      const Source source = make_source(exercise.name + ".cl", answer.text, {});
      return require_zero(answer.what, checker.check(exercise, source, Pace::until_first_loss));
    });
  }
  for (const bool right : {false, true}) {
    for (const os::Path& path : variants_of(course, exercise, right ? "right" : "wrong")) {
      if (!right && is_serial_variant(path)) {
        add(Proof::Kind::serial_answer, [&, check_file, path](Checker& checker) {
          return prove_serial(course.load(path), check_file(path, checker));
        });
        continue;
      }
      add(right ? Proof::Kind::right_variant : Proof::Kind::wrong_variant,
          [&, check_file, path, right](Checker& checker) {
            return prove_variant(course.load(path), right, check_file(path, checker));
          });
    }
  }

  // The mutations are mistakes of kernels.
  if (!exercise.form.has_kernels) {
    return proofs;
  }
  const std::vector<Mutant> all = mutants_of(course.load(course.solution_path(exercise)).text);
  std::vector<uint> sample =
      Random(settings.seed).fork(exercise.name).permutation(static_cast<uint>(all.size()));
  sample.resize(std::min(sample.size(), mutants));
  std::sort(sample.begin(), sample.end());
  for (const uint index : sample) {
    add(Proof::Kind::mutant, [&, mutant = all[index]](Checker& checker) {
      return prove_mutant(course, exercise, mutant, checker);
    });
  }
  return proofs;
}

}  // namespace gpulab
