#pragma once

#include "judge/evidence.hpp"

// How findings speak of cases, buffers and work-items.

namespace gpulab {

/// "n = 64 in groups of 64": the first launch's values by their names in the signature.
/// For launch code: its call and the pretend device, and with a step that launch too.
std::string describe_launch(const Exercise& exercise, const Trial& trial,
                            std::optional<std::size_t> step = {});
/// The same, with the kind of data where that is special.
std::string describe_case(const Exercise& exercise, const Trial& trial,
                          std::optional<std::size_t> step = {});
/// The case as it starts, for what a step has left in a buffer.
std::string describe_case_after(const Exercise& exercise, const Trial& trial, std::size_t step);

/// "n = 64": the values that launch code is called with.
std::string describe_call(const Exercise& exercise, const Trial& trial);

/// Its name in the launch code's signature, or the first parameter that receives it, as `kernels`
/// name it.
std::string buffer_name(const std::vector<KernelInfo>& kernels, const Plan& plan,
                        std::size_t buffer);
/// The student's own kernels if a worker could name their parameters, else the exercise's.
std::vector<KernelInfo> named_kernels(const Evidence& evidence);

/// "uint" or "global float*".
std::string type_text(const Parameter& parameter);
/// "scratch[32]", "tile[1][15]" or "sum".
std::string cell_name(const Variable& variable, std::int64_t offset);
/// "7" or "(3, 4)".
std::string id_text(const Triple& id, uint dimensions);
/// Integers in full, floats with enough digits to tell them apart.
std::string number_text(double value, Element element);

}  // namespace gpulab
