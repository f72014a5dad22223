#pragma once

#include <string>
#include <vector>

#include "protocol/outcome.hpp"

// What one access costs, in words.
namespace gpulab {

/// "the store to out[x * height + y]". `lines` is the source.
std::string access_name(const AccessCost& access, const std::vector<std::string>& lines);
/// "takes 16 sectors for a request where 4 would be enough". Empty if it has no sample.
std::string request_price_text(const AccessCost& access);
/// A sentence on where its work-items get in each other's way. Empty if nothing is wasted.
std::string waste_cause(const AccessCost& access);

}  // namespace gpulab
