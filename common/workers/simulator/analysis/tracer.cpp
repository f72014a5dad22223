#include "workers/simulator/analysis/tracer.hpp"

#include "workers/simulator/analysis/fault_log.hpp"

namespace gpulab::simulator {

void Tracer::record(const Request& request, int line, const RaceDetector& races) {
  constexpr std::size_t most_events = 100'000;
  const auto [variable, is_new] =
      variables_.try_emplace(request.region->id, static_cast<uint>(variables_.size()));
  if (is_new) {
    trace_.variables.push_back(variable_of(*request.region));
  }
  const bool whole_group = request.first_item == none;
  for (const unsigned lane : Lanes{request.lanes}) {
    if (trace_.events.size() == most_events) {
      trace_.truncated = true;
      return;
    }
    events_by_stamp_[races.stamp_for(request.site, request.item(lane))].push_back(
        trace_.events.size());
    trace_.events.push_back({group_, interval_, whole_group ? 0 : request.item(lane), whole_group,
                             variable->second, request.offsets[lane], request.bytes, request.action,
                             line});
  }
}

void Tracer::mark_racy(RaceDetector::Stamp stamp, const Region& region, uint offset) {
  for (const std::size_t index : events_by_stamp_[stamp]) {
    TraceEvent& event = trace_.events[index];
    event.racy = event.racy || (event.variable == variables_.at(region.id) &&
                                offset - event.offset < event.bytes);
  }
}

}  // namespace gpulab::simulator
