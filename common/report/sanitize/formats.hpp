#pragma once

#include "report/style.hpp"
#include "sanitize/conclusion.hpp"

namespace gpulab::sanitize {

std::string report_text(const Report& report, const Style& style);
std::string report_json(const Report& report, const std::vector<std::string>& command);
/// The page of `gpulab explain`, for the launch that was traced.
std::string launch_page(const Observed& observed, const TracedLaunch& traced,
                        const Conclusion& conclusion);

/// "12 launches checked; now scan, at group 300 of 4096".
std::string progress_text(std::size_t checked_launches, const std::optional<Advance>& advance);

}  // namespace gpulab::sanitize
