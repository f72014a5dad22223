#include "tests/support/kernels.hpp"

#include <fmt/core.h>

#include <numeric>
#include <stdexcept>

#include "course/source/signature.hpp"
#include "judge/fault_wording.hpp"
#include "run/machine.hpp"

namespace gpulab::test {
namespace {

constexpr const char* increment_signature =
    "kernel void increment(global const uint* in, global uint* out, uint n)";

std::vector<CaseGroup> increment_cases(Random& /*random*/) {
  return {{"whole", {{.n = 4, .group = 4}, {.n = 16, .group = 4, .data = Data::random}}},
          {"ragged", {{.n = 6, .group = 4}, {.n = 19, .group = 8, .data = Data::random}}},
          {"large", {{.n = 70'000, .data = Data::random}}}};
}

void prepare_increment(Trial& trial) {
  const uint n = trial.shape().n;
  std::vector<uint> values = trial.values<uint>(n);
  const BufferId out = trial.output<uint>(n);
  trial.launch(cover(n, trial.shape().group), {trial.input(values), out, n});
  for (uint& value : values) {
    ++value;
  }
  trial.expect(out, values);
}

}  // namespace

Outcome simulate(const std::string& body, const Range& range, uint cells,
                 const std::string& helpers) {
  const std::string signature =
      "kernel void k(global uint* in, global uint* out, local uint* scratch)";
  std::vector<uint> indices(cells);
  std::iota(indices.begin(), indices.end(), 0);
  Trial trial({}, Random(0));
  trial.launch("k", range,
               {trial.updated(indices), trial.output<uint>(cells), local_array<uint>(cells)});
  const Job job{fmt::format("{}{} {{ size_t g = get_global_id(0), l = get_local_id(0); {} }}",
                            helpers, signature, body),
                {parse_signature(signature)},
                {{.plan = trial.plan(), .measured = true}}};
  Observation seen = run_on_simulator(job, WorkerLimits{}.simulator);
  if (seen.outcomes.empty()) {
    throw std::runtime_error("the kernel did not run: " + seen.reason +
                             (seen.build ? seen.build->log : ""));
  }
  return std::move(seen.outcomes.at(0));
}

std::vector<std::string> faults(const std::string& body, const Range& range, uint cells,
                                const std::string& helpers) {
  std::vector<std::string> texts;
  for (const Fault& fault : simulate(body, range, cells, helpers).faults) {
    const Finding finding = word_fault(fault, range);
    texts.push_back(finding.title + " @");
    for (const Excerpt& excerpt : finding.excerpts) {
      texts.back() += fmt::format(" {}", excerpt.line);
    }
  }
  return texts;
}

std::string explanation(const std::string& body, const Range& range, uint cells) {
  return word_fault(simulate(body, range, cells).faults.at(0), range).explanation;
}

Exercise increment_exercise() {
  return {.title = "Add one",
          .kernels = {increment_signature},
          .cases = increment_cases,
          .prepare = prepare_increment,
          .sample = {.n = 6, .group = 4},
          .budget = Budget{{.n = 256, .data = Data::random}, {{Metric::sectors, 100}}},
          .forbidden = {"clz"},
          .hints = {"Which index is yours?", "Mind the last group."},
          .name = "increment",
          .lab = "00-test"};
}

std::string increment_answer(const std::string& body, const std::string& helpers) {
  return fmt::format("{}{} {{ size_t i = get_global_id(0); {} }}\n", helpers, increment_signature,
                     body);
}

CheckSettings cpu_settings() { return {.device = open_device("cpu")}; }

CheckSettings deviceless_settings() { return settings_for_device("none"); }

Result check_increment(const std::string& text, Pace pace, const CheckSettings& settings) {
  return Checker(settings).check(increment_exercise(), make_source("increment.cl", text, {}), pace);
}

std::vector<std::string> verdicts(const Result& result) {
  std::vector<std::string> lines;
  lines.reserve(result.findings.size());
  for (const Finding& finding : result.findings) {
    lines.push_back(
        fmt::format("{} {} {}", name_of(finding.severity), name_of(finding.code), finding.line));
  }
  return lines;
}

}  // namespace gpulab::test
