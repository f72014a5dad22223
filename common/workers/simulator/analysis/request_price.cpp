#include "workers/simulator/analysis/request_price.hpp"

#include <algorithm>

namespace gpulab::simulator {
namespace {

Metric metric_for(const Request& request) {
  const Space space = request.region->space;
  if (request.action == Action::atomic) {
    return space == Space::local ? Metric::local_atomics : Metric::global_atomics;
  }
  if (space == Space::global) {
    return request.action == Action::read ? Metric::global_reads : Metric::global_writes;
  }
  return space == Space::local ? Metric::local_accesses : Metric::constant_reads;
}

uint fewest(const Request& request, uint unit_bytes, uint units_at_once) {
  return groups_for(static_cast<uint>(units_of(request, unit_bytes).size()), units_at_once);
}

}  // namespace

std::vector<uint> units_of(const Request& request, uint unit_bytes) {
  std::vector<uint> units;
  for (const unsigned lane : Lanes{request.lanes}) {
    const uint offset = request.offsets[lane];
    for (uint unit = offset / unit_bytes; unit * unit_bytes < offset + request.bytes; ++unit) {
      units.push_back(unit);
    }
  }
  if (request.action != Action::atomic) {
    std::sort(units.begin(), units.end());
    units.erase(std::unique(units.begin(), units.end()), units.end());
  }
  return units;
}

uint bank_passes_of(const Request& request) {
  std::array<uint, bank_count> words_by_bank{};
  for (const uint word : units_of(request, bank_word_bytes)) {
    ++words_by_bank[word % bank_count];
  }
  return *std::max_element(words_by_bank.begin(), words_by_bank.end());
}

RequestPrice price_of(const Request& request) {
  RequestPrice price;
  const auto count = [&](Metric metric) -> std::uint64_t& {
    return price.counts[static_cast<std::size_t>(metric)];
  };
  count(metric_for(request)) =
      lane_count(request.lanes) * groups_for(request.bytes, bank_word_bytes);
  if (const Space space = request.region->space; space == Space::local) {
    count(Metric::bank_passes) = price.taken = bank_passes_of(request);
    price.needed = fewest(request, bank_word_bytes, bank_count);
  } else if (space == Space::global && request.action != Action::atomic) {
    count(Metric::sectors) = price.taken =
        static_cast<uint>(units_of(request, sector_bytes).size());
    const uint unit = request.bytes % bank_word_bytes == 0 ? bank_word_bytes : 1;
    price.needed = fewest(request, unit, sector_bytes / unit);
  }
  return price;
}

}  // namespace gpulab::simulator
