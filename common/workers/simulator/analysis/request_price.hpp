#pragma once

#include "workers/simulator/analysis/request.hpp"

namespace gpulab::simulator {

/// What one request costs. docs/cost-model.md states the rules.
struct RequestPrice {
  Counts counts{};
  /// Its sectors or bank passes, and the fewest that so much data can take. Both may be 0.
  uint taken = 0;
  uint needed = 0;
};

RequestPrice price_of(const Request& request);

/// The sectors, words or bytes that a request touches. Plain accesses share one; atomics take
/// turns.
std::vector<uint> units_of(const Request& request, uint unit_bytes);

uint bank_passes_of(const Request& request);

}  // namespace gpulab::simulator
