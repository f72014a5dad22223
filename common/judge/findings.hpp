#pragma once

#include <map>
#include <vector>

#include "judge/comparison.hpp"
#include "judge/evidence.hpp"
#include "judge/result.hpp"

// Each stage of a verdict, from observations to words. judge.cpp puts them together.

namespace gpulab {

/// The errors and warnings in any driver's build log.
std::vector<Finding> compiler_findings(const Build& build);

/// Explains the first of a failed build's errors if it is about a type like `unsigned int4`.
void advise_on_unsigned_vectors(const Source& source, std::vector<Finding>& findings);

/// Kernels that are missing or cannot take the exercise's launches.
std::vector<Finding> signature_findings(const Evidence& evidence, const Build& build);

/// The same for the launches that launch code made.
std::vector<Finding> launch_findings(const Evidence& evidence, const Build& build);

/// What the program must not use: forbidden built-ins, and all that OpenCL 1.2 does not promise.
std::vector<Finding> rule_findings(const Evidence& evidence, const Build& build);

/// Whether a stray access only follows from cells that an earlier kernel left unwritten.
/// Under launch code: whether an earlier launch has a fault already.
bool stems_from_earlier_launch(const Trial& trial, const Outcome& outcome, const Fault& fault);

/// Each cause once, on the smallest case that shows it.
std::vector<Finding> safety_findings(const Evidence& evidence, const Observation& observation);

/// `failures` is by case, and not empty.
Finding output_finding(const Evidence& evidence, const std::map<std::size_t, Comparison>& failures);

/// How far off the first wrong cell is, or nothing where results must be exact.
std::string distance_text(const Comparison& failure);

/// The index of an input that the run changed.
std::optional<std::size_t> modified_input(const Trial& trial, const Outcome& outcome);

std::vector<MeasuredCost> measured_costs(const Evidence& evidence);
std::vector<Finding> efficiency_findings(const Evidence& evidence);

/// For a worker that the student's code brought to an early end.
Finding ending_finding(const Evidence& evidence, const Observation& observation);

/// For a fault of the kit or the machine.
Finding breakdown_note(std::string title, const std::string& reason);

/// Where the two workers disagree. `case_index` is the first case that shows it.
Finding overruled_device_note(const Evidence& evidence, std::size_t case_index);
Finding overruled_simulator_note(const Evidence& evidence, std::size_t case_index);
Finding failed_device_note(const Observation& device);
/// For a case that neither worker decided.
Finding given_up_note(const Evidence& evidence, std::size_t case_index);

Finding printed_note(const std::string& printed);

bool has_error(const std::vector<Finding>& findings);

/// Gives each group that has passed its share of the output points.
void award_output(Result& result);

/// Follows from the points and the findings.
Status status_of(const Result& result);

/// Quotes the source, makes all text safe to show, and puts errors first.
void finish(Result& result, const Source& source);

}  // namespace gpulab
