#include "check/kind/explanation.hpp"

#include "judge/fault_wording.hpp"

namespace gpulab {

const Fault* CaseRun::endless_loop() const {
  return did_not_end(outcome) ? &outcome.faults.back() : nullptr;
}

bool Explanation::reports(const Fault& fault, const Trial& trial) const {
  return is_undefined_behaviour(fault.kind) &&
         result.has_error({word_fault(fault, trial.plan().steps.at(fault.step).range).code});
}

const Expectation* pictured_expectation(const Trial& trial) {
  const Expectation* last = nullptr;
  for (const Expectation& expectation : trial.expectations()) {
    if (!expectation.advisory && trial.layout(expectation.buffer).width > 0) {
      last = &expectation;
    }
  }
  return last;
}

}  // namespace gpulab
