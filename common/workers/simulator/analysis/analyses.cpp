#include "workers/simulator/analysis/analyses.hpp"

#include <algorithm>

namespace gpulab::simulator {

Analyses::Analyses(const Kernel& kernel, const Run& run, std::size_t step, FaultLog& faults,
                   Outcome& outcome)
    : kernel_(kernel), faults_(faults), outcome_(outcome), races_(kernel) {
  const auto items = static_cast<uint>(volume(run.plan.steps[step].range.local));
  global_accesses_by_item_.resize(groups_for(items, warp_size) * warp_size);
  if (run.measured) {
    costs_.emplace(kernel, items);
  }
  if (run.traced) {
    tracer_.emplace(step);
  }
}

void Analyses::begin_group(uint group) {
  races_.begin_group();
  if (tracer_) {
    tracer_->begin_group(group);
  }
}

void Analyses::access(const Request& request) {
  const Site& site = kernel_.sites[request.site];
  const Region& region = *request.region;
  if (site.free || region.object->hidden) {
    return;
  }
  const bool traced = tracer_ && !tracer_->is_full();
  if (traced) {
    tracer_->record(request, site.line, races_);
  }
  if (region.written && (traced || !faults_.has(Fault::Kind::race, region))) {
    look_for_races(request);
  }
  if (costs_) {
    costs_->access(request);
  }
  if (region.space == Space::global) {
    note_global_access(request);
  }
}

void Analyses::look_for_races(const Request& request) {
  const Region& region = *request.region;
  for (const RaceDetector::Conflict& conflict : races_.record(request)) {
    const uint item = request.item(conflict.lane);
    if (!conflict.harmless) {
      mark_racy(request, conflict.lane, conflict.offset, conflict.stamp);
    }
    Fault* fault =
        faults_.add(conflict.harmless ? Fault::Kind::same_value_write : Fault::Kind::race, region,
                    conflict.offset, request.action, item, request.site);
    if (fault == nullptr) {
      continue;
    }
    const Action earlier = kernel_.sites[conflict.site].action;
    fault->other = faults_.actor(earlier, conflict.item, conflict.site, conflict.group);
    fault->barrier_line =
        conflict.barrier_site == none ? 0 : kernel_.sites[conflict.barrier_site].line;
    // A read that found nothing there was meant to come after the write.
    if (earlier == Action::read && has_lane(request.fresh, conflict.lane)) {
      std::swap(fault->actor, fault->other);
    }
  }
}

void Analyses::mark_racy(const Request& request, unsigned lane, uint offset,
                         RaceDetector::Stamp earlier) {
  if (tracer_ && !tracer_->is_full()) {
    tracer_->mark_racy(earlier, *request.region, offset);
    tracer_->mark_racy(races_.stamp_for(request.site, request.item(lane)), *request.region, offset);
  }
}

void Analyses::note_global_access(const Request& request) {
  Region& region = *request.region;
  if (request.first_item != none && request.lanes == 1) {
    ++global_accesses_by_item_[request.first_item];
  } else if (request.first_item != none) {
    uint* counts = &global_accesses_by_item_[request.first_item];
    const LaneMask lanes = request.lanes;
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      counts[lane] += (lanes & lane_bits[lane]) != 0 ? 1U : 0U;
    }
  }
  if (request.action == Action::read) {
    return;
  }
  region.store_line = kernel_.sites[request.site].line;
  if (const LaneMask changing = request.lanes & ~request.unchanged;
      region.read_only && changing != 0) {
    const unsigned lane = *Lanes{changing};
    faults_.add(Fault::Kind::input_write, region, request.offsets[lane], request.action,
                request.item(lane), request.site);
  }
}

void Analyses::barrier(uint site, bool covers_local, bool covers_global) {
  races_.barrier(site, covers_local, covers_global);
  wait(site);
}

void Analyses::wait(uint site) {
  if (costs_) {
    costs_->barrier(site);
  }
  if (tracer_) {
    tracer_->barrier();
  }
}

void Analyses::end_group() {
  std::uint64_t all = 0;
  uint most = 0;
  for (uint& count : global_accesses_by_item_) {
    all += count;
    most = std::max(most, std::exchange(count, 0));
  }
  outcome_.global_accesses += all;
  outcome_.accesses_by_busiest_item =
      std::max<std::uint64_t>(outcome_.accesses_by_busiest_item, most);
  if (costs_) {
    costs_->end_group();
  }
}

void Analyses::finish() {
  if (costs_) {
    costs_->add_to(outcome_.costs);
  }
  if (tracer_) {
    outcome_.traces.push_back(tracer_->take());
  }
}

}  // namespace gpulab::simulator
