#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "check/checker.hpp"

// Running single kernels in tests, with no lab involved.

namespace gpulab::test {

/// Runs `body` on the simulator, measured, as the body of
///   kernel void k(global uint* in, global uint* out, local uint* scratch)
/// `in` holds 0, 1, 2 ..., `out` is poisoned, and all three have `cells` cells. The body starts on
/// line 1, after `helpers`, and has `g` and `l` for its global and local id in dimension 0.
Outcome simulate(const std::string& body, const Range& range, uint cells,
                 const std::string& helpers = {});

/// Each fault of such a run as its title and the lines that it quotes: "data race on out[3] @ 1 2".
std::vector<std::string> faults(const std::string& body, const Range& range = cover(8, 4),
                                uint cells = 8, const std::string& helpers = {});
/// What the first fault's finding explains.
std::string explanation(const std::string& body, const Range& range = cover(8, 4), uint cells = 8);

/// An exercise that adds 1 to each value, with few cases, a budget of sectors, and no `clz`.
Exercise increment_exercise();

/// An answer to it: `body` starts on line 1, after `helpers`, and has `i` for its global id.
std::string increment_answer(const std::string& body, const std::string& helpers = {});

/// Settings for the CPU, since tests run kernels that are meant to fail.
CheckSettings cpu_settings();
/// Settings for the simulator alone.
CheckSettings deviceless_settings();
Result check_increment(const std::string& text, Pace pace = Pace::thrifty,
                       const CheckSettings& settings = cpu_settings());

/// Each finding as "error race 3": its severity, code and line.
std::vector<std::string> verdicts(const Result& result);

}  // namespace gpulab::test
