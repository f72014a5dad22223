#pragma once

#include <nlohmann/json_fwd.hpp>

#include "estimate/estimate.hpp"

namespace gpulab {

/// "about 0.32 ms". An estimate has two digits at most.
std::string rough_time_text(double seconds);

/// "bound by memory (mostly writes on line 7)". `line_name` is "line 7" unless it is given.
std::string bound_text(const TimeEstimate& estimate, std::string line_name = {});

/// Whole sentences, which say that it is an estimate.
std::string forecast_text(const Forecast& forecast, const std::string& lead = "Estimate");

nlohmann::ordered_json estimate_json(const TimeEstimate& estimate, const std::string& gpu);

}  // namespace gpulab
