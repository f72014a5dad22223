#pragma once

#include "workers/simulator/journal/access.hpp"
#include "workers/simulator/journal/event_log.hpp"
#include "workers/simulator/machine/warp.hpp"

namespace gpulab::simulator {

/// Knows for each byte of shared memory who wrote it. If a cell's origin is wanted, it also knows
/// for each register and private byte from which reads it is computed.
class ValueFlow {
 public:
  ValueFlow(const Plan& plan, const Following& following);

  void begin_launch(const Kernel& kernel, const Step& launch);
  void begin_group() { own_.clear(); }

  EventId& source(const Warp& warp, Register place, unsigned lane) {
    return registers_[(warp.first_item / warp_size * slots_ + place / slot_bytes) * warp_size +
                      lane];
  }
  /// For an op that touches no memory.
  void compute(Warp& warp, const Op& op, LaneMask lanes);
  /// These two take one number. `index` is what its address is computed from.
  EventId read(const Access& access, EventId index);
  void write(const Access& access, EventId value, EventId index,
             Event::Kind kind = Event::Kind::write);
  /// Either side may have any size.
  void copy(const Access& from, EventId from_index, const Access& to, EventId to_index);
  void fill(const Access& to, EventId index);
  void scan_on_host(std::size_t step, const Bytes& sums);
  EventId mix(EventId one, EventId other) { return log_.mix(one, other); }

  /// The last writes to the bytes of an access that is no stray one.
  std::vector<Doer> writers(const Access& access);
  /// Whether `write` is still the last write to this cell.
  [[nodiscard]] bool still_holds(std::size_t buffer, std::size_t offset, EventId write) const {
    return buffers_[buffer].data() != nullptr && buffers_[buffer].data()[offset] == write;
  }
  /// An event for each byte of the region.
  EventId* marks_of(const Region& region);

  /// The last write to the wanted cell or 0, and the log as it was then.
  [[nodiscard]] EventId wanted_write() const { return wanted_write_; }
  [[nodiscard]] const EventLog& log_of_wanted_write() const { return kept_log_; }

 private:
  EventId* marks_of_buffer(std::size_t buffer);
  EventId mix_all(const EventId* marks, std::size_t count);
  void put(const Access& to, const std::vector<EventId>& by_byte, EventId index);
  void keep_if_wanted(std::size_t buffer, const Event& write, EventId id);

  const Plan& plan_;
  const Following& following_;
  const Step* launch_ = nullptr;
  EventLog log_;
  EventLog kept_log_;
  EventId wanted_write_ = 0;
  std::size_t slots_ = 0;
  std::vector<EventId> registers_;
  std::vector<SparseArray<EventId>> buffers_;
  /// By object: memory that ends with the group.
  std::map<uint, std::vector<EventId>> own_;
};

}  // namespace gpulab::simulator
