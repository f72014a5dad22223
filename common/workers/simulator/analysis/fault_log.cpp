#include "workers/simulator/analysis/fault_log.hpp"

#include <algorithm>

namespace gpulab::simulator {

Variable variable_of(const Region& region) {
  Variable variable = region.object->variable;
  variable.bytes = region.bytes;
  return variable;
}

FaultLog::FaultLog(const Kernel& kernel, const Range& range, std::size_t step,
                   std::vector<Fault>& faults)
    : kernel_(kernel),
      range_(range),
      step_(step),
      faults_(faults),
      kinds_by_object_(kernel.objects.size()) {}

Actor FaultLog::actor(Action action, uint item, uint site, uint of_group) const {
  Actor result{action,
               site == none ? 0 : kernel_.sites[site].line,
               {},
               unflatten(of_group, group_counts(range_)),
               item == none};
  const Triple local_id = unflatten(item == none ? 0 : item, range_.local);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    result.global_id[axis] =
        range_.offset[axis] + result.group_id[axis] * range_.local[axis] + local_id[axis];
  }
  return result;
}

Fault* FaultLog::add(Fault::Kind kind, const Region& region, std::int64_t offset, Action action,
                     uint item, uint site) {
  ++sightings;
  if (has(kind, region)) {
    return nullptr;
  }
  kinds_by_object_[region.id] |= 1U << static_cast<unsigned>(kind);
  if (find(kind, region) != nullptr) {
    return nullptr;
  }
  const Object& object = *region.object;
  return &faults_.emplace_back(
      Fault{.kind = kind,
            .step = step_,
            .variable = variable_of(region),
            .offset = offset,
            .actor = actor(action, item, site),
            .other = {},
            .cell = object.variable.name + indices_at(object.shape, offset)});
}

void FaultLog::add_misuse(const Region& source, Origin origin, Action use, uint item, uint site) {
  const Fault::Kind kind = origin.detail == Fault::Detail::none ? Fault::Kind::uninitialised
                                                                : Fault::Kind::undefined_value;
  if (Fault* fault = add(kind, source, origin.offset, Action::read, origin.item,
                         origin.site == none ? site : origin.site)) {
    fault->other = actor(use, item, site);
    fault->detail = origin.detail;
  }
}

Fault* FaultLog::find(Fault::Kind kind, const Region& region) {
  const auto found = std::find_if(faults_.begin(), faults_.end(), [&](const Fault& fault) {
    return fault.kind == kind && fault.variable.name == region.object->variable.name;
  });
  return found == faults_.end() ? nullptr : &*found;
}

}  // namespace gpulab::simulator
