#include "workers/simulator/analysis/analyses.hpp"

#include <algorithm>

#include "workers/simulator/analysis/footprint.hpp"
#include "workers/simulator/analysis/race_ways.hpp"

namespace gpulab::simulator {

Analyses::Analyses(const Kernel& kernel, const Run& run, std::size_t step, FaultLog& faults,
                   Outcome& outcome)
    : kernel_(kernel),
      faults_(faults),
      outcome_(outcome),
      races_(kernel),
      sharing_(kernel, static_cast<uint>(volume(run.plan.steps[step].range.local))) {
  if (run.measured) {
    costs_.emplace(kernel, static_cast<uint>(volume(run.plan.steps[step].range.local)));
    warps_.emplace(kernel, run.plan.steps[step].range, faults, outcome);
  }
  if (run.cache_bytes != 0) {
    activity_.emplace(kernel, run.plan.steps[step], run.cache_bytes);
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
  if (costs_ && warps_) {
    const RequestPrice price = price_of(request);
    costs_->access(request, price);
    warps_->access(request, price);
  }
  if (activity_) {
    activity_->access(request);
  }
  sharing_.access(request);
  if (region.uses != nullptr) {
    note_uses(request);
  }
  if (region.space == Space::global && request.action != Action::read) {
    note_global_store(request);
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
    trace_ways_between(kernel_, conflict.site, request.site,
                       conflict.item / warp_size == item / warp_size, *fault);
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

void Analyses::note_global_store(const Request& request) {
  Region& region = *request.region;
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
  sharing_.barrier();
  if (costs_) {
    costs_->barrier(site);
  }
  if (activity_) {
    activity_->barrier(site);
  }
  if (tracer_) {
    tracer_->barrier();
  }
}

void Analyses::end_group() {
  sharing_.end_group();
  if (costs_) {
    costs_->end_group();
  }
  if (activity_) {
    activity_->end_group();
  }
}

void Analyses::finish() {
  outcome_.sharing.push_back(sharing_.finish());
  if (costs_) {
    costs_->add_to(outcome_.costs);
  }
  if (warps_) {
    warps_->finish();
  }
  if (activity_) {
    outcome_.activities.push_back(activity_->finish());
  }
  if (tracer_) {
    outcome_.traces.push_back(tracer_->take());
  }
}

}  // namespace gpulab::simulator
