#pragma once

#include "judge/evidence.hpp"

// How findings speak of cases, buffers and work-items.

namespace gpulab {

/// "n = 64": each value of a launch, by its name in the signature.
std::vector<std::string> named_values(const Step& launch, const KernelInfo& kernel);
/// ", on positive values", or nothing where the kind of data is not special.
const char* data_text(const Trial& trial);
/// " (launch 2 of 3)" for the lead "launch", or nothing where there is only one.
std::string launch_number(const Trial& trial, std::size_t step, const char* lead);

/// Its name in the launch code's signature, or the first parameter that receives it, as `kernels`
/// name it.
std::string buffer_name(const std::vector<KernelInfo>& kernels, const Plan& plan,
                        std::size_t buffer);
/// "uint" or "global float*".
std::string type_text(const Parameter& parameter);
/// "scratch[32]", "tile[1][15]" or "sum".
std::string cell_name(const Variable& variable, std::int64_t offset);
/// "7" or "(3, 4)".
std::string id_text(const Triple& id, uint dimensions);
/// "64" or "16 by 8".
std::string sides_text(const Triple& size, uint dimensions);
/// Integers in full, floats with enough digits to tell them apart.
std::string number_text(double value, Element element);

}  // namespace gpulab
