#include "judge/findings.hpp"

namespace gpulab {

Finding overruled_device_note(const Evidence& evidence, std::size_t case_index) {
  Finding note{.code = Code::device_overruled,
               .severity = Severity::note,
               .title = "the device disagrees with the simulator, and the simulator's mark is used",
               .explanation =
                   "The simulator found no undefined behaviour, so the driver's compiler is the "
                   "most likely cause. When the two disagree, you get the better mark."};
  const Observation& device = *evidence.device;
  if (device.build && !device.build->succeeded) {
    const Finding complaint = compiler_findings(*device.build).front();
    note.line = complaint.line;
    note.excerpts = complaint.excerpts;
    note.table = {complaint.title};
  } else if (device.ending != Observation::Ending::completed) {
    note.table = {"the device was stopped: " + device.reason};
  } else {
    note = evidence.in_case(note, case_index);
  }
  return note;
}

Finding overruled_simulator_note(const Evidence& evidence, std::size_t case_index) {
  return {
      .code = Code::simulator_overruled,
      .severity = Severity::note,
      .title = "the device gives a better result than the simulator, and the device's mark is used",
      .explanation =
          "When the two disagree, you get the better mark. The result may depend on something that "
          "OpenCL lets each device decide, such as the accuracy of a native_ function. Then "
          "another device may give fewer points.",
      .seen_with = evidence.describe(case_index),
      .case_name = evidence.trial(case_index).name()};
}

Finding failed_device_note(const Observation& device) {
  Finding note = breakdown_note("the device failed, so it gives no second opinion", device.reason);
  note.explanation =
      "This is a fault of the kit or the machine. The simulator gave the mark. Run \"gpulab "
      "doctor\" if it happens again.";
  return note;
}

Finding given_up_note(const Evidence& evidence, std::size_t case_index) {
  return {.code = Code::not_checked,
          .severity = Severity::note,
          .title = "a case is too much work for the simulator, and no device decided it",
          .explanation =
              "It was left out, and the other cases gave the mark. A check with a device may give "
              "fewer points.",
          .seen_with = evidence.describe(case_index),
          .case_name = evidence.trial(case_index).name()};
}

}  // namespace gpulab
