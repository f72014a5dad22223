#pragma once

#include "track.hpp"

// Markdown tables of times in milliseconds.

namespace gpulab::peers {

/// Times the solution and its peers, and returns their row.
std::string race(Track& track, const cl::Device& device, const Problem& problem);
void print_race(const std::vector<std::string>& rows);

void print_answers(Track& track, const Problem& problem, const std::vector<Answer>& answers);

/// fast_neighbours from one core up to the GPU, on each of the devices.
void print_ladder(const std::vector<cl::Device>& devices, const Problem& problem);

}  // namespace gpulab::peers
