#include "workers/simulator/analysis/activity_watch.hpp"

#include "workers/simulator/analysis/request_price.hpp"

namespace gpulab::simulator {
namespace {

/// One group's share of its compute unit's cache.
constexpr std::size_t own_cache_bytes = 32 << 10U;
constexpr double lines_in_a_pass = 4;
/// A table this small stays in that cache from one group to the next.
constexpr std::size_t small_table_bytes = 4 << 10U;
/// Atomics within such a stretch of memory take turns.
constexpr uint atomic_stretch_bytes = 512;

/// Only to tell which of two chains is longer.
double rough_cycles(const Efforts& chain) {
  return 4 * chain.arithmetic() + 10 * chain[Effort::local_pass] + 30 * chain[Effort::near_wait] +
         250 * chain[Effort::far_wait] + 600 * chain[Effort::memory_wait];
}

/// The different pieces of this size that a request touches, in ascending order.
std::vector<uint> pieces_of(Request request, uint piece_bytes) {
  request.action = Action::read;
  return units_of(request, piece_bytes);
}

}  // namespace

ActivityWatch::ActivityWatch(const Kernel& kernel, const Step& launch, std::size_t cache_bytes)
    : kernel_(kernel),
      activity_{.kernel = launch.kernel, .launches = 1, .group_items = volume(launch.range.local)},
      efforts_by_block_(kernel.blocks.size()),
      visits_(kernel.blocks.size()),
      chains_(groups_for(static_cast<uint>(activity_.group_items), warp_size)),
      own_lines_(own_cache_bytes, cache_line_bytes),
      own_sectors_(own_cache_bytes, sector_bytes),
      shared_cache_(cache_bytes, memory_piece_bytes),
      changed_pieces_(cache_bytes, memory_piece_bytes) {
  for (const Issued& issued : kernel.issued) {
    efforts_by_block_[issued.block][issued.effort] += issued.amount;
  }
  for (const Object& object : kernel.objects) {
    if (object.variable.space == Space::local) {
      activity_.local_bytes += object.parameter == none
                                   ? object.variable.bytes
                                   : launch.arguments.at(object.parameter).local_bytes;
    }
  }
}

void ActivityWatch::enter_block(uint block, uint first_item, LaneMask lanes) {
  ++visits_[block][0];
  visits_[block][1] += warp_size - lane_count(lanes);
  Chain& chain = chains_[first_item / warp_size];
  chain.efforts += efforts_by_block_[block];
  const uint loop = kernel_.blocks[block].loop;
  chain.overlapped_rounds = loop != none && kernel_.loops[loop].is_unrolled ? unrolled_rounds : 1;
}

void ActivityWatch::add(uint site, Chain& chain, Effort effort, double amount) {
  activity_.by_line[kernel_.sites[site].line][effort] += amount;
  chain.efforts[effort] += amount;
}

void ActivityWatch::access(const Request& request) {
  Chain& chain = chains_[request.first_item == none ? 0 : request.first_item / warp_size];
  const Site& site = kernel_.sites[request.site];
  const Space space = request.region->space;
  add(request.site, chain, Effort::access, 1);
  if (space == Space::local) {
    // Atomics on one word are merged, unless each work-item needs its own result.
    Request merged = request;
    merged.action = site.result_used ? request.action : Action::read;
    add(request.site, chain,
        request.action == Action::atomic ? Effort::local_atomic : Effort::local_pass,
        bank_passes_of(merged));
    return;
  }
  if (space == Space::constant) {
    // Constant memory gives one address at a time.
    return add(request.site, chain, Effort::cache_pass,
               static_cast<double>(pieces_of(request, request.bytes).size()) - 1);
  }

  if (request.action != Action::read ||
      (site.is_indirect && std::ranges::any_of(chain.loads, [&](uint earlier) {
         return !kernel_.sites[earlier].is_indirect;
       }))) {
    await_loads(chain);
  }
  const Effort wait = request.action == Action::atomic ? queue_atomics(request, chain)
                                                       : pass_through_caches(request, chain);
  if (request.action == Action::read || (request.action == Action::atomic && site.result_used)) {
    start_load(request.site, chain, wait);
  }
}

bool ActivityWatch::is_in_shared_cache(const Request& request, uint offset, Chain& chain) {
  const bool is_there = shared_cache_.use(*request.region, offset);
  if (!is_there && request.action != Action::write) {
    add(request.site, chain, Effort::memory_read, 1);
  }
  if (request.action != Action::read &&
      (!changed_pieces_.use(*request.region, offset) || !is_there)) {
    add(request.site, chain, Effort::memory_write, 1);
  }
  return is_there;
}

Effort ActivityWatch::pass_through_caches(const Request& request, Chain& chain) {
  const Region& region = *request.region;
  const auto lines = static_cast<double>(pieces_of(request, cache_line_bytes).size());
  const bool is_scattered = kernel_.sites[request.site].is_indirect && lines > warp_size / 2.0;
  add(request.site, chain, Effort::cache_pass,
      std::max<double>(bank_passes_of(request), lines / lines_in_a_pass));
  add(request.site, chain, Effort::written_line, request.action == Action::write ? lines : 0);
  Effort wait = Effort::near_wait;
  for (const uint sector : pieces_of(request, sector_bytes)) {
    const bool has_line = own_lines_.use(region, sector * sector_bytes);
    const bool has_sector = own_sectors_.use(region, sector * sector_bytes);
    if (request.action == Action::read) {
      if ((has_line && has_sector) || region.bytes <= small_table_bytes) {
        continue;
      }
      add(request.site, chain, Effort::read_sector, 1);
    }
    const bool is_cached = is_in_shared_cache(request, sector * sector_bytes, chain);
    wait = std::max(wait, is_cached ? Effort::far_wait : Effort::memory_wait);
    if (!is_cached && is_scattered) {
      add(request.site, chain, Effort::scattered_piece, 1);
      // The rest of a piece that is only partly written must be read first.
      add(request.site, chain, Effort::memory_read, request.action == Action::write ? 1 : 0);
    }
  }
  return wait;
}

Effort ActivityWatch::queue_atomics(const Request& request, Chain& chain) {
  std::map<uint, uint> by_cell;
  for (const unsigned lane : Lanes{request.lanes}) {
    ++by_cell[request.offsets[lane]];
  }
  // A compiler merges the atomics of a warp if it can see that all are on one cell.
  const bool merged = by_cell.size() == 1 && !kernel_.sites[request.site].is_indirect;
  std::map<uint, uint> turns_by_sector;
  for (const auto& [offset, count] : by_cell) {
    uint& turns = turns_by_sector[offset / sector_bytes];
    turns = std::max(turns, merged ? 1 : count);
  }
  for (const auto& [sector, turns] : turns_by_sector) {
    const uint offset = sector * sector_bytes;
    add(request.site, chain, Effort::atomic, turns);
    is_in_shared_cache(request, offset, chain);
    double& queue =
        atomics_by_stretch_[start_of(request.region->id) + offset / atomic_stretch_bytes];
    queue += turns;
    if (queue > busiest_queue_) {
      busiest_queue_ = queue;
      busiest_site_ = request.site;
    }
  }
  return Effort::far_wait;
}

void ActivityWatch::start_load(uint site, Chain& chain, Effort wait) {
  constexpr std::size_t most_loads = 32;
  if (chain.loads.size() == most_loads ||
      std::ranges::count(chain.loads, site) >= chain.overlapped_rounds) {
    await_loads(chain);
  }
  if (chain.loads.empty() || wait > chain.wait) {
    chain.wait = wait;
    chain.slowest_site = site;
  }
  chain.loads.push_back(site);
}

void ActivityWatch::await_loads(Chain& chain) {
  if (!chain.loads.empty()) {
    add(chain.slowest_site, chain, chain.wait, 1);
    chain.loads.clear();
  }
}

void ActivityWatch::barrier(uint site) {
  for (Chain& chain : chains_) {
    add(site, chain, Effort::barrier, 1);
  }
  end_interval();
}

void ActivityWatch::end_interval() {
  Efforts slowest;
  for (Chain& chain : chains_) {
    await_loads(chain);
    if (rough_cycles(chain.efforts) >= rough_cycles(slowest)) {
      slowest = chain.efforts;
    }
    chain.efforts = {};
  }
  group_chain_ += slowest;
}

void ActivityWatch::end_group() {
  end_interval();
  ++activity_.groups;
  activity_.chains += group_chain_;
  if (rough_cycles(group_chain_) > rough_cycles(activity_.longest_chains)) {
    activity_.longest_chains = group_chain_;
  }
  group_chain_ = {};
  // The next group runs on another compute unit.
  own_lines_.clear();
  own_sectors_.clear();
}

Activity ActivityWatch::finish() {
  for (const Issued& issued : kernel_.issued) {
    if (const auto [warps, idle_lanes] = visits_[issued.block]; warps > 0) {
      Efforts& line = activity_.by_line[issued.line];
      line[issued.effort] += issued.amount * static_cast<double>(warps);
      if (issued.effort < Effort::access) {
        line[Effort::idle] += issued.amount * static_cast<double>(idle_lanes) / warp_size;
      }
    }
  }
  if (busiest_queue_ > 0) {
    activity_.by_line[kernel_.sites[busiest_site_].line][Effort::queued_atomic] = busiest_queue_;
  }
  return std::move(activity_);
}

}  // namespace gpulab::simulator
