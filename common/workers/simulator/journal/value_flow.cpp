#include "workers/simulator/journal/value_flow.hpp"

#include <algorithm>
#include <cstring>

namespace gpulab::simulator {
namespace {

Event event_for(Event::Kind kind, const Access& access, EventId value, EventId index) {
  Event event{kind,
              access.flaw,
              static_cast<std::uint8_t>(access.bytes.size()),
              access.region.id,
              value,
              index,
              access.offset,
              0,
              access.by};
  std::memcpy(&event.bits, access.bytes.data(), access.bytes.size());
  return event;
}

/// Calls `act` with each number of the access, and with where that starts in it.
template <class Act>
void for_each_number(const Access& whole, Act act) {
  for (std::size_t start = 0; start < whole.bytes.size();) {
    Access number = whole;
    number.offset += static_cast<std::int64_t>(start);
    const std::size_t bytes =
        scalar_bytes_at(whole.region.object->shape, static_cast<std::uint64_t>(number.offset));
    number.bytes = whole.bytes.subspan(start, std::min(bytes, whole.bytes.size() - start));
    act(number, start);
    start += number.bytes.size();
  }
}

}  // namespace

ValueFlow::ValueFlow(const Plan& plan, const Following& following)
    : plan_(plan), following_(following), buffers_(plan.buffers.size()) {}

void ValueFlow::begin_launch(const Kernel& kernel, const Step& launch) {
  launch_ = &launch;
  slots_ = kernel.slots.size();
  registers_.assign(
      groups_for(static_cast<uint>(volume(launch.range.local)), warp_size) * slots_ * warp_size, 0);
}

EventId* ValueFlow::marks_of_buffer(std::size_t buffer) {
  if (buffers_[buffer].data() == nullptr) {
    buffers_[buffer] = SparseArray<EventId>(plan_.buffers[buffer].bytes.size());
  }
  return buffers_[buffer].data();
}

EventId* ValueFlow::marks_of(const Region& region) {
  if (const std::size_t buffer = buffer_behind(*region.object, *launch_); buffer != no_buffer) {
    return marks_of_buffer(buffer);
  }
  return own_.try_emplace(region.id, region.bytes * region.copies).first->second.data();
}

EventId ValueFlow::mix_all(const EventId* marks, std::size_t count) {
  EventId all = 0;
  for (std::size_t byte = 0; byte < count; ++byte) {
    if (byte == 0 || marks[byte] != marks[byte - 1]) {
      all = log_.mix(all, marks[byte]);
    }
  }
  return all;
}

void ValueFlow::compute(Warp& warp, const Op& op, LaneMask lanes) {
  if (following_.buffer == no_buffer) {
    return;
  }
  for (const unsigned lane : Lanes{lanes}) {
    const auto source_of = [&](uint position) {
      return source(warp, warp.argument(op, position), lane);
    };
    EventId all = 0;
    if (op.opcode == Opcode::select) {
      const EventId chosen = source_of(warp.lanes<uint>(warp.argument(op, 0))[lane] != 0 ? 1 : 2);
      // As in `flag ? 1 : 0`, the condition may be all that the value rests on.
      all = chosen != 0 ? chosen : source_of(0);
    } else {
      for (uint position = 0; position < op.arguments; ++position) {
        all = log_.mix(all, source_of(position));
      }
    }
    for (uint position = 0; position < op.results; ++position) {
      source(warp, warp.result(op, position), lane) = all;
    }
  }
}

EventId ValueFlow::read(const Access& access, EventId index) {
  if (following_.buffer == no_buffer || access.region.object->hidden) {
    return 0;
  }
  const EventId found =
      access.is_stray() ? 0
                        : mix_all(marks_of(access.region) + access.place(), access.bytes.size());
  // Private memory only hands a value on, as a register does.
  return access.is_shared() || access.is_stray()
             ? log_.add(event_for(Event::Kind::read, access, found, index))
             : log_.mix(found, index);
}

void ValueFlow::write(const Access& access, EventId value, EventId index, Event::Kind kind) {
  if (access.is_stray()) {
    return;
  }
  if (access.is_shared()) {
    const Event event = event_for(kind, access, value, index);
    value = log_.add(event);
    keep_if_wanted(buffer_behind(*access.region.object, *launch_), event, value);
  }
  std::fill_n(marks_of(access.region) + access.place(), access.bytes.size(), value);
}

void ValueFlow::keep_if_wanted(std::size_t buffer, const Event& write, EventId id) {
  if (buffer != no_buffer && buffer == following_.buffer &&
      write.by.step <= following_.after_step &&
      following_.offset - static_cast<std::size_t>(write.offset) < write.bytes) {
    wanted_write_ = id;
    kept_log_ = log_;
  }
}

void ValueFlow::copy(const Access& from, EventId from_index, const Access& to, EventId to_index) {
  std::vector<EventId> by_byte(from.bytes.size());
  for_each_number(from, [&](const Access& number, std::size_t start) {
    std::fill_n(&by_byte[start], number.bytes.size(), read(number, from_index));
  });
  put(to, by_byte, to_index);
}

void ValueFlow::fill(const Access& to, EventId index) {
  put(to, std::vector<EventId>(to.bytes.size()), index);
}

void ValueFlow::put(const Access& to, const std::vector<EventId>& by_byte, EventId index) {
  for_each_number(to, [&](const Access& number, std::size_t start) {
    write(number, mix_all(&by_byte[start], number.bytes.size()), index);
  });
}

void ValueFlow::scan_on_host(std::size_t step, const Bytes& sums) {
  const std::size_t from = plan_.steps[step].arguments[0].buffer;
  const std::size_t to = plan_.steps[step].arguments[1].buffer;
  EventId summed = 0;
  for (std::size_t offset = 0; offset + sizeof(uint) <= sums.size(); offset += sizeof(uint)) {
    Event event{.kind = Event::Kind::host_scan,
                .bytes = sizeof(uint),
                .value = summed,
                .offset = static_cast<std::int64_t>(offset),
                .by = {.step = step}};
    std::memcpy(&event.bits, &sums[offset], sizeof(uint));
    if (offset < plan_.buffers[from].bytes.size()) {
      summed = log_.mix(summed, marks_of_buffer(from)[offset]);
    }
    const EventId id = log_.add(event);
    keep_if_wanted(to, event, id);
    std::fill_n(marks_of_buffer(to) + offset, sizeof(uint), id);
  }
}

std::vector<Doer> ValueFlow::writers(const Access& access) {
  std::vector<Doer> found;
  for (const EventId mark :
       std::span(marks_of(access.region) + access.place(), access.bytes.size())) {
    const Event* write = log_.find(mark);
    if (write != nullptr && write->kind != Event::Kind::host_scan &&
        std::ranges::count(found, write->by.time, &Doer::time) == 0) {
      found.push_back(write->by);
    }
  }
  return found;
}

}  // namespace gpulab::simulator
