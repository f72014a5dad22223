#pragma once

#include "check/timing/entries.hpp"
#include "report/style.hpp"

// The three forms of what `gpulab bench` measured.

namespace gpulab::bench {

/// Of rates of this kind: "Gflop/s".
std::string_view unit_of(Arithmetic arithmetic);
/// A rate in billions a second, to three digits.
std::string billions_text(double rate);
/// The heading, then a row for each timed entry and for each roof. None if nothing was timed.
std::vector<std::vector<std::string>> table_of(const Contest& contest, const Roofs& roofs);
/// Sentences on which roof holds, and how to read the table.
std::string remarks_on(const Contest& contest, const Roofs& roofs);
/// On a CPU: why its times say little about a GPU, and then the estimate for each entry.
std::vector<std::string> gpu_remarks(const Contest& contest);
/// "not timed: it is not started".
std::string excuse_of(const Entry& entry);

std::string contest_text(const Contest& contest, const Roofs& roofs, const Style& style);
std::string report_json(const Report& report);
std::string report_page(const Report& report);

}  // namespace gpulab::bench
