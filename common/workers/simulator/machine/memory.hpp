#pragma once

#include <optional>

#include "workers/simulator/analysis/analyses.hpp"
#include "workers/simulator/code/operators.hpp"
#include "workers/simulator/machine/regions.hpp"
#include "workers/simulator/machine/warp.hpp"

namespace gpulab::simulator {

/// The cells of a region that an async copy reads or writes.
struct Stretch {
  Region* region = nullptr;
  uint site = 0;
  std::uint64_t offset = 0;
  std::uint64_t cell_bytes = 1;
  /// In bytes, from one cell to the next.
  std::uint64_t stride = 1;
  std::uint64_t cells = 0;
  RaceDetector::Stamp stamp = 0;

  [[nodiscard]] bool touches(std::uint64_t start, std::uint64_t bytes) const;
};

/// Makes a warp's accesses. A stray one is reported, reads `stray_value` and writes nothing.
class Memory {
 public:
  Memory(const Kernel& kernel, Regions& regions, Analyses& analyses, FaultLog& faults)
      : kernel_(kernel), regions_(regions), analyses_(analyses), faults_(faults) {}

  void load(Warp& warp, const Op& op);
  void store(Warp& warp, const Op& op);
  void copy(Warp& warp, const Op& op);
  void fill(Warp& warp, const Op& op);
  void atomic(Warp& warp, const Op& op);
  void check_subscript(Warp& warp, const Op& op);
  void read_pixel(Warp& warp, const Op& op);
  void write_pixel(Warp& warp, const Op& op);

  /// Reports the first active lane in which the register is unset or undefined.
  void require_meaning(Warp& warp, Register place, Action use, uint site);
  /// Where an unset byte of these came from, if there is one. `place` counts all work-items'
  /// copies.
  static std::optional<Origin> doubt_in(const Region& region, std::size_t place, std::size_t bytes,
                                        uint item, uint site);
  /// Copies bytes with their states, and returns a doubt that got into global memory.
  std::optional<Origin> transfer(const Region& from, std::size_t source, Region& to,
                                 std::size_t destination, std::size_t bytes, uint item, uint site);
  /// Notes in a write's request what a lane finds where it is about to store this.
  static void compare_with_memory(Request& request, unsigned lane, const std::uint8_t* content);
  /// Tells the analyses of an access.
  void announce(const Request& request) {
    if (request.region->space != Space::private_memory) {
      analyses_.access(request);
      if (!under_way.empty()) {
        watch_for_copies(request);
      }
    }
  }

  /// Grows whenever any memory changes.
  std::uint64_t version = 1;
  /// What async copies are at work on. Any access there races with them.
  std::vector<Stretch> under_way;
  /// A line where the order of work-items shows in an atomic's effect, or 0.
  int ordering_line = 0;
  /// A load outside its array gives the upper bytes of this.
  std::uint64_t stray_value = 0;

  /// Calls `act` with a request for each region that the lanes' addresses lie in.
  template <class Act>
  void for_each_request(Warp& warp, Register address, LaneMask lanes, uint bytes, uint site,
                        Act act) {
    while (lanes != 0) {
      Request request;
      locate(warp, address, lanes, bytes, site, request);
      if (request.lanes != 0) {
        act(request);
        announce(request);
      }
    }
  }

  /// Where a lane's bytes start in the region's data and states.
  static std::size_t place_of(const Request& request, unsigned lane) {
    return (request.first_item + lane) * request.region->stride + request.offsets[lane];
  }

 private:
  /// Takes the lanes that point to the same object as the first one does.
  void locate(Warp& warp, Register address, LaneMask& lanes, uint bytes, uint site,
              Request& request);
  void sort_out_strays(Warp& warp, Register address, LaneMask& lanes, Request& request);
  void watch_for_copies(const Request& request);
  void overwrite(Request& request, unsigned lane, const std::uint8_t* content);
  void update_doubts(Warp& warp, const Op& op, const Request& request);
  void store_doubts(Warp& warp, const Op& op, const Request& request);
  /// An unset value in global memory is a fault. Elsewhere it is noted.
  void leave_doubt(const Request& request, unsigned lane, uint start, uint bytes,
                   const Origin& origin);

  const Kernel& kernel_;
  Regions& regions_;
  Analyses& analyses_;
  FaultLog& faults_;
};

}  // namespace gpulab::simulator
