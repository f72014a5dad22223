#include "workers/simulator/journal/snapshots.hpp"

namespace gpulab::simulator {

void Snapshots::begin_group(bool is_followed) {
  constexpr std::size_t most_changes_of_a_group = 6000;
  active_ = is_followed;
  room_in_group_ = most_changes_of_a_group;
  written_.clear();
}

void Snapshots::wrote(const Access& access) {
  const std::size_t cell_bytes = access.region.object->variable.element_bytes;
  for (std::size_t cell = access.place() / cell_bytes;
       active_ && cell * cell_bytes < access.place() + access.bytes.size(); ++cell) {
    written_[{access.region.id, cell}] = {&access.region, access.by.time};
    active_ = written_.size() <= room_in_group_;
  }
}

std::size_t Snapshots::array_for(const Region& region, std::size_t step, const Step& launch) {
  const auto [entry, is_new] = array_numbers_.try_emplace({step, region.id}, arrays_.size());
  if (is_new) {
    const Variable& variable = region.object->variable;
    arrays_.push_back({variable.name, region.space, buffer_behind(*region.object, launch),
                       variable.element_bytes, variable.columns, variable.indexed});
  }
  return entry->second;
}

void Snapshots::take(Snapshot at, const Kernel& kernel, const Step& launch, ValueFlow& flow) {
  // So that a loop around a barrier comes to an end here even if it writes nothing.
  constexpr std::size_t least_cost = 50;
  if (!active_) {
    return;
  }
  for (const auto& [key, written] : written_) {
    const Region& region = *written.region;
    const std::size_t cell_bytes = region.object->variable.element_bytes;
    const std::size_t offset = key.second * cell_bytes;
    const ByteSpan bytes(region.data + offset, std::min(cell_bytes, region.bytes - offset));
    const bool unset =
        region.states != nullptr && region.states[offset] == ByteState::holds_unset_value;
    at.changes.push_back(
        {array_for(region, at.step, launch), key.second,
         unset ? "?"
               : reading_of(kernel, *region.object, static_cast<std::int64_t>(offset), bytes).value,
         written.time});
    writes_.push_back(flow.marks_of(region)[offset]);
  }
  room_in_group_ -= std::min(room_in_group_, std::max(written_.size(), least_cost));
  active_ = room_in_group_ > 0;
  written_.clear();
  snapshots_.push_back(std::move(at));
}

void Snapshots::move_to(Journal& journal, const ValueFlow& flow) && {
  auto write = writes_.begin();
  for (Snapshot& snapshot : snapshots_) {
    for (Change& change : snapshot.changes) {
      const SharedArray& array = arrays_[change.array];
      change.lasts = array.buffer != no_buffer &&
                     flow.still_holds(array.buffer, change.cell * array.cell_bytes, *write);
      ++write;
    }
  }
  journal.arrays = std::move(arrays_);
  journal.snapshots = std::move(snapshots_);
}

}  // namespace gpulab::simulator
