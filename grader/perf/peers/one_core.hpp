#pragma once

#include "problem.hpp"

// The nearest string to one query, with three ways to count bits. A string is four words.

namespace gpulab::peers {

std::uint32_t nearest_by_bit_loop(const std::uint32_t* query, const Words& strings);
std::uint32_t nearest_within_register(const std::uint32_t* query, const Words& strings);
std::uint32_t nearest_by_popcount(const std::uint32_t* query, const Words& strings);

}  // namespace gpulab::peers
