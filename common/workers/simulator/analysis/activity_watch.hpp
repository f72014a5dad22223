#pragma once

#include <map>

#include "protocol/activity.hpp"
#include "workers/simulator/analysis/cache.hpp"

namespace gpulab::simulator {

/// Counts what an estimate of time needs of one launch. docs/estimate.md states the rules.
class ActivityWatch {
 public:
  /// `cache_bytes` is the size of the cache that all compute units share.
  ActivityWatch(const Kernel& kernel, const Step& launch, std::size_t cache_bytes);

  void enter_block(uint block, uint first_item, LaneMask lanes);
  void access(const Request& request);
  void barrier(uint site);
  void end_group();
  Activity finish();

 private:
  /// One warp since the last barrier.
  struct Chain {
    Efforts efforts;
    /// The loads that are under way together, and the slowest among them.
    std::vector<uint> loads;
    Effort wait = Effort::near_wait;
    uint slowest_site = 0;
    /// The rounds of the present loop whose loads are under way together.
    int overlapped_rounds = 1;
  };

  void add(uint site, Chain& chain, Effort effort, double amount);
  /// Each returns how long a warp waits for such a request.
  Effort pass_through_caches(const Request& request, Chain& chain);
  Effort queue_atomics(const Request& request, Chain& chain);
  bool is_in_shared_cache(const Request& request, uint offset, Chain& chain);
  void start_load(uint site, Chain& chain, Effort wait);
  void await_loads(Chain& chain);
  void end_interval();

  const Kernel& kernel_;
  Activity activity_;
  std::vector<Efforts> efforts_by_block_;
  /// By block: the warps that ran it, and their idle lanes.
  std::vector<std::array<std::uint64_t, 2>> visits_;
  std::vector<Chain> chains_;
  Efforts group_chain_;

  // A unit's own cache makes room for whole lines, but fetches single sectors.
  Cache own_lines_;
  Cache own_sectors_;
  Cache shared_cache_;
  /// The pieces of the shared cache that will go back to memory.
  Cache changed_pieces_;
  std::map<Address, double> atomics_by_stretch_;
  double busiest_queue_ = 0;
  uint busiest_site_ = 0;
};

}  // namespace gpulab::simulator
