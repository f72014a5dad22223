#include "judge/findings.hpp"

namespace gpulab {

Finding kernel_ending(const Observation& observation) {
  using Ending = Observation::Ending;
  Finding finding{.code = Code::crash, .title = "the kernel was stopped: " + observation.reason};
  if (observation.ending == Ending::crashed) {
    finding.title = "the kernel crashed: " + observation.reason;
    finding.explanation =
        "A device does not tell where or why. The usual cause is an index far out of bounds.";
  } else if (observation.ending == Ending::out_of_time) {
    finding.code = Code::timeout;
    finding.explanation =
        "Look for a loop that never ends, perhaps because its counter overflows, or one in which "
        "every work-item goes through all the data.";
  } else if (observation.ending == Ending::flooded) {
    finding.explanation = "Remove the printf, or let only one work-item call it.";
  } else {
    finding.explanation = "Look for a very large array, or a loop that never ends.";
  }
  return finding;
}

Finding ending_finding(const Evidence& evidence, const Observation& observation) {
  using Ending = Observation::Ending;
  if (!observation.build) {
    return {.code = Code::build_error,
            .title = "the compiler was stopped: " + (observation.ending == Ending::out_of_time
                                                         ? "it ran too long"
                                                         : observation.reason),
            .explanation =
                "Look for macros or an #include that expand again and again, or for a very large "
                "array."};
  }

  Finding finding = kernel_ending(observation);
  if (observation.interrupted_case) {
    finding = evidence.in_case(finding, *observation.interrupted_case);
  }
  return finding;
}

}  // namespace gpulab
