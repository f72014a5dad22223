#pragma once

#include <map>
#include <vector>

#include "judge/comparison.hpp"
#include "judge/marks.hpp"

// Each stage of a verdict, from observations to words. judge.cpp puts them together.

namespace gpulab {

/// The first few errors in any driver's build log, or its warnings if the build succeeded.
std::vector<Finding> compiler_findings(const Build& build);

/// The same for the answer's own OpenCL C, with advice.
std::vector<Finding> build_findings(const Evidence& evidence, const Build& build);

/// What the program must not use: forbidden built-ins, and all that OpenCL 1.2 does not promise.
std::vector<Finding> rule_findings(const Evidence& evidence, const Build& build);

/// Whether `effect` is what one would expect to see once `cause` is there.
bool follows_from(const Fault& effect, const Fault& cause);

/// Each cause once, on the smallest case that shows it.
std::vector<Finding> safety_findings(const Evidence& evidence, const Observation& observation);

/// `failures` is by case, and not empty.
Finding output_finding(const Evidence& evidence, const std::map<std::size_t, Comparison>& failures);

/// "3 of 6 cells in out are wrong", with the code that fits.
Finding wrong_cells_finding(const Comparison& failure, const std::string& name, bool unwritten);
/// How far off the first wrong cell is, or nothing where results must be exact.
std::string distance_text(const Comparison& failure);

/// The index of an input that the run changed.
std::optional<std::size_t> modified_input(const Trial& trial, const Outcome& outcome);

/// What the simulator counted on the budget's case. Empty if it did not get through that.
std::function<Spending(Metric)> simulated_spending(const Evidence& evidence);
/// What the simulator's runs show, if the answer is not parallel.
std::optional<SerialWork> serial_work(const Evidence& evidence);
/// An error, or a warning where the course allows it.
Finding serial_finding(const Evidence& evidence, const SerialWork& serial);

/// For a worker that the student's code brought to an early end, without its case and with it.
Finding kernel_ending(const Observation& observation);
Finding ending_finding(const Evidence& evidence, const Observation& observation);

/// For a fault of the kit or the machine.
Finding breakdown_note(std::string title, const std::string& reason);

/// Where the two workers disagree. `case_index` is the first case that shows it.
Finding overruled_device_note(const Evidence& evidence, std::size_t case_index);
Finding overruled_simulator_note(const Evidence& evidence, std::size_t case_index);
Finding failed_device_note(const Observation& device);
/// For a case that neither worker decided.
Finding given_up_note(const Evidence& evidence, std::size_t case_index);

/// Nothing if `printer`, such as "the kernel", printed nothing.
std::vector<Finding> printed_note(const std::string& printed, std::string_view printer);
/// The lines of the case in which the `findings` show an error, or else of the first that has any.
std::vector<Finding> kernel_printed_note(const Evidence& evidence,
                                         const std::vector<Finding>& findings);

/// Quotes the source, makes all text safe to show, and puts errors first.
void finish(Verdict& verdict, const Source& source);

}  // namespace gpulab
