#include "workers/simulator/analysis/race_ways.hpp"

#include <algorithm>

namespace gpulab::simulator {
namespace {

uint block_of_site(const Kernel& kernel, uint site) {
  const auto next = std::ranges::upper_bound(kernel.blocks, site, {}, &Block::first_site);
  return next == kernel.blocks.begin() ? 0 : static_cast<uint>(next - kernel.blocks.begin() - 1);
}

bool lies_in_loop(const Kernel& kernel, uint block, uint loop) {
  uint around = kernel.blocks[block].loop;
  while (around != none && around != loop) {
    around = kernel.loops[around].parent;
  }
  return around == loop;
}

/// Whether a way with no barrier leads from the end of one block to the start of another. It may
/// start a new round only of the loop `repeated` and of those inside it.
bool has_open_way(const Kernel& kernel, uint from, uint to, uint repeated) {
  std::vector<bool> seen(kernel.blocks.size());
  std::vector<uint> waiting{from};
  while (!waiting.empty()) {
    const Block& block = kernel.blocks[waiting.back()];
    waiting.pop_back();
    for (const Edge& edge : block.edges) {
      const bool allowed =
          !edge.repeats || (repeated != none && lies_in_loop(kernel, edge.target, repeated));
      if (block.exit != Block::Exit::barrier && allowed && !seen[edge.target]) {
        seen[edge.target] = true;
        waiting.push_back(edge.target);
      }
    }
  }
  return seen[to];
}

}  // namespace

void trace_ways_between(const Kernel& kernel, uint earlier, uint later, bool same_warp,
                        Fault& race) {
  if (race.actor.group_id != race.other.group_id) {
    return;
  }
  const uint upper = block_of_site(kernel, std::min(earlier, later));
  const uint lower = block_of_site(kernel, std::max(earlier, later));
  for (uint block = upper; block < lower && race.bypassed_barrier_line == 0; ++block) {
    if (kernel.blocks[block].exit == Block::Exit::barrier) {
      race.bypassed_barrier_line = kernel.sites[kernel.blocks[block].last.site].line;
    }
  }

  // A warp runs the code from the top down, so it goes back only for a new round.
  const bool went_back = same_warp && earlier > later;
  const bool barred = race.bypassed_barrier_line != 0 && !has_open_way(kernel, upper, lower, none);
  for (uint loop = kernel.blocks[upper].loop; loop != none && (went_back || barred);
       loop = kernel.loops[loop].parent) {
    if (lies_in_loop(kernel, lower, loop) && has_open_way(kernel, lower, upper, loop)) {
      race.loop_line = kernel.loops[loop].line;
      return;
    }
  }
}

}  // namespace gpulab::simulator
