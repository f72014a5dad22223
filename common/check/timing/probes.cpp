#include "check/timing/probes.hpp"

#include "protocol/warp_costs.hpp"

namespace gpulab::bench {
namespace {

/// As in kernels/probes.cl.
constexpr double steps_in_round = 16;
/// More than a unit's own cache, and less than the shared one.
constexpr uint cached_bytes = 2U << 20U;

}  // namespace

Trial Probe::trial() const {
  Trial laid_out({}, Random(0));
  const uint cells = bytes / sizeof(uint);
  const BufferId data = laid_out.updated(std::vector<uint>(cells));
  laid_out.launch(kernel, cover(groups * group_items, group_items),
                  {data, cells - 1, rounds, stride, LocalMemory{local_bytes}});
  return laid_out;
}

std::vector<EffortProbe> price_probes(uint compute_units, uint memory_bytes) {
  using enum Effort;
  const uint groups = 16 * compute_units;
  const auto busy = [&](Effort effort, const char* kernel, double per_step, uint rounds,
                        uint bytes = Probe{}.bytes) {
    return EffortProbe{effort, per_step * steps_in_round, {kernel, groups, 256, rounds, bytes}};
  };
  const auto once = [&](Effort effort, const char* kernel) {
    constexpr uint warp_bytes = warp_size * 4 * sizeof(uint);
    return EffortProbe{effort,
                       static_cast<double>(warp_bytes) / memory_piece_bytes,
                       {kernel, memory_bytes / (8 * warp_bytes), 256, 1, memory_bytes}};
  };
  return {
      busy(integer, "integers", 2, 256),
      busy(floating, "floats", 1, 512),
      busy(special, "popcounts", 1, 128),
      busy(division, "divisions", 1, 32),
      busy(float_division, "float_divisions", 1, 64),
      busy(transcendental, "exponentials", 1, 64),
      busy(barrier, "barriers", 1, 64),
      busy(local_pass, "local_reads", 4, 32),
      busy(local_atomic, "local_atomics", 1, 64),
      busy(cache_pass, "line_reads", warp_size, 16),
      busy(read_sector, "sector_reads", warp_size / 8.0, 64, cached_bytes),
      busy(written_line, "sector_writes", warp_size, 4, cached_bytes),
      once(memory_read, "stream_in"),
      once(memory_write, "stream_out"),
      busy(scattered_piece, "scattered_reads", warp_size, 1, memory_bytes),
      busy(atomic, "spread_atomics", warp_size, 1, cached_bytes),
      busy(queued_atomic, "spread_atomics", warp_size, 1, sizeof(uint)),
  };
}

std::vector<EffortProbe> delay_probes(uint memory_bytes) {
  using enum Effort;
  const auto lone = [](Effort effort, const char* kernel, uint items = warp_size) {
    return EffortProbe{effort, steps_in_round, {kernel, 1, items, 1024}};
  };
  const auto chase = [](Effort effort, uint bytes, uint stride, uint rounds) {
    return EffortProbe{effort, 1, {"chase", 1, warp_size, rounds, bytes, stride}};
  };
  constexpr uint line_cells = cache_line_bytes / sizeof(uint);
  return {
      lone(floating, "float_chain"),
      lone(local_pass, "local_chain"),
      lone(barrier, "barriers", 256),
      chase(near_wait, Probe{}.bytes, line_cells, 1U << 14U),
      chase(far_wait, cached_bytes / 2, line_cells, 1U << 15U),
      chase(memory_wait, memory_bytes, 9 * line_cells, 1U << 13U),
  };
}

}  // namespace gpulab::bench
