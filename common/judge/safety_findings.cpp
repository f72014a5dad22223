#include <algorithm>

#include "base/text/text.hpp"
#include "judge/fault_wording.hpp"
#include "judge/findings.hpp"
#include "judge/naming.hpp"

namespace gpulab {

bool follows_from(const Fault& effect, const Fault& cause) {
  using Kind = Fault::Kind;
  const bool same_variable = effect.variable.name == cause.variable.name;
  switch (effect.kind) {
    case Kind::race:
      // A missing guard in 2-D runs on into the next row, which another work-item owns.
      return cause.kind == Kind::divergent_barrier ||
             (cause.kind == Kind::out_of_bounds && same_variable &&
              (cause.row_length != 0 || effect.variable.space == Space::global));
    case Kind::uninitialised:
      return effect.variable.space != Space::private_memory &&
             (cause.kind == Kind::divergent_barrier ||
              (same_variable && (cause.kind == Kind::race ||
                                 (cause.kind == Kind::out_of_bounds &&
                                  (cause.actor.action != Action::read || cause.row_length != 0)))));
    case Kind::undefined_value:
      // A stray read gives 0, and a race anything.
      return cause.kind == Kind::out_of_bounds || cause.kind == Kind::race ||
             cause.kind == Kind::divergent_barrier;
    case Kind::endless_loop:
      // Work-items that do each other's work take long on a large case.
      return effect.detail == Fault::Detail::too_long && cause.kind == Kind::race;
    case Kind::left_row:
      return cause.kind == Kind::out_of_bounds && same_variable;
    case Kind::same_value_write:
      return is_undefined_behaviour(cause.kind);
    default:
      return false;
  }
}

namespace {

std::optional<Finding> changed_input(const Evidence& evidence, const Observation& observation) {
  for (const auto& [index, outcome] : observation.outcomes) {
    const Trial& trial = evidence.trial(index);
    const std::optional<std::size_t> input = modified_input(trial, outcome);
    if (!input) {
      continue;
    }
    // Only the simulator knows the line.
    const auto write = std::ranges::find_if(
        outcome.faults, [](const Fault& fault) { return fault.kind == Fault::Kind::input_write; });
    Fault unplaced;
    unplaced.kind = Fault::Kind::input_write;
    unplaced.variable = {.name = buffer_name(evidence.named_kernels(), trial.plan(), *input),
                         .indexed = false};
    const bool placed = write != outcome.faults.end();
    return evidence.kind.word(evidence, trial, placed ? *write : unplaced, placed);
  }
  return std::nullopt;
}

}  // namespace

Finding Conventions::word(const Evidence& evidence, const Trial& trial, const Fault& fault,
                          bool /*placed*/) const {
  Finding finding =
      word_fault(fault, trial.plan().steps.at(fault.step).range, {&evidence, &trial, fault.step});
  finding.seen_with = describe_case(trial, fault.step);
  finding.case_name = trial.name();
  return finding;
}

/// A stray access may follow from cells that an earlier kernel left unwritten.
bool Conventions::is_aftermath(const Trial& trial, const Outcome& outcome,
                               const Fault& fault) const {
  if (fault.kind != Fault::Kind::out_of_bounds || fault.step == 0) {
    return false;
  }
  const std::optional<Comparison> mismatch = first_mismatch(trial, outcome);
  if (!mismatch || !mismatch->is_poison(mismatch->wrong_cells().front())) {
    return false;
  }
  const std::vector<Step>& steps = trial.plan().steps;
  const std::size_t owner = first_step_using(trial.plan(), mismatch->buffer());
  return owner < fault.step && steps[owner].kernel != steps[fault.step].kernel;
}

std::optional<std::size_t> modified_input(const Trial& trial, const Outcome& outcome) {
  const std::vector<Buffer>& buffers = trial.plan().buffers;
  for (std::size_t index = 0; index < std::min(buffers.size(), outcome.buffers.size()); ++index) {
    if (buffers[index].read_only && !outcome.buffers[index].empty()) {
      return index;
    }
  }
  return std::nullopt;
}

std::vector<Finding> safety_findings(const Evidence& evidence, const Observation& observation) {
  struct Sighting {
    const Fault* fault;
    const Trial* trial;
  };
  std::vector<Sighting> sightings;
  for (const auto& [index, outcome] : observation.outcomes) {
    for (const Fault& fault : outcome.faults) {
      const Trial& trial = evidence.trial(index);
      if (!evidence.kind.is_aftermath(trial, outcome, fault)) {
        sightings.push_back({&fault, &trial});
      }
    }
  }

  std::map<Fault::Kind, Sighting> causes;
  for (const Sighting& sighting : sightings) {
    if (sighting.fault->kind != Fault::Kind::input_write &&
        std::ranges::none_of(sightings, [&](const Sighting& other) {
          return follows_from(*sighting.fault, *other.fault);
        })) {
      causes.emplace(sighting.fault->kind, sighting);
    }
  }

  std::vector<Finding> findings;
  for (const auto& [kind, sighting] : causes) {
    const Plan& plan = sighting.trial->plan();
    Fault fault = *sighting.fault;
    if (fault.guarded_buffer >= 0) {
      fault.variable.name =
          buffer_name(evidence.named_kernels(), plan, std::size_t(fault.guarded_buffer));
      if (contains(fault.variable.name, " ")) {
        fault.variable.name = "(" + fault.variable.name + ")";
      }
    }
    // A device finds a stray write only once all launches have run.
    findings.push_back(
        evidence.kind.word(evidence, *sighting.trial, fault, fault.guarded_buffer < 0));
  }
  // A run that was only too long is more often an effect than a cause.
  if (!causes.empty() && causes.begin()->second.fault->detail == Fault::Detail::too_long) {
    std::rotate(findings.begin(), findings.begin() + 1, findings.end());
  }
  if (std::optional<Finding> finding = changed_input(evidence, observation)) {
    findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace gpulab
