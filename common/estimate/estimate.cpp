#include "estimate/estimate.hpp"

#include <cmath>
#include <utility>

#include "protocol/warp_costs.hpp"

namespace gpulab {
namespace {

// These are fitted. docs/estimate.md says on what.
/// The times of the parts overlap. With 1 they would add up, and with a large number only the
/// longest would count.
constexpr double overlap = 2.75;
/// The share of a lone warp's delays that is left when its instructions overlap.
constexpr double dependent_share = 0.25;

/// A part of a GPU that works at the same time as the others.
struct Part {
  Bound bound;
  /// Whether each compute unit has its own.
  bool is_in_unit;
  std::vector<Effort> efforts;
};

const std::vector<Part>& parts_of_a_gpu() {
  using enum Effort;
  static const std::vector<Part> parts{
      {Bound::arithmetic,
       true,
       {integer, floating, double_precision, division, float_division, transcendental, access,
        barrier}},
      {Bound::arithmetic, true, {special}},
      {Bound::memory, true, {local_pass, local_atomic, cache_pass}},
      {Bound::memory, false, {read_sector, written_line}},
      {Bound::memory, false, {memory_read, memory_write, scattered_piece}},
      {Bound::atomics, false, {atomic}},
      {Bound::atomics, false, {queued_atomic}},
  };
  return parts;
}

double cost_of(const Efforts& amounts, const Efforts& prices, const std::vector<Effort>& kinds) {
  double sum = 0;
  for (const Effort kind : kinds) {
    sum += amounts[kind] * prices[kind];
  }
  return sum;
}

double delay_of(const Efforts& chain, const Gpu& gpu) {
  double sum = 0;
  for (std::size_t index = 0; index < effort_count; ++index) {
    const auto effort = static_cast<Effort>(index);
    const bool overlaps = effort < Effort::near_wait && effort != Effort::barrier;
    sum += chain[effort] * gpu.delays[effort] * (overlaps ? dependent_share : 1);
  }
  return sum;
}

/// How many of the groups one compute unit holds at a time.
double resident_groups(const Activity& activity, const Gpu& gpu) {
  const double items = warp_size * std::ceil(static_cast<double>(activity.group_items) / warp_size);
  const double by_local = gpu.local_bytes_per_unit / static_cast<double>(activity.local_bytes + 1);
  return std::max(
      1.0, std::floor(std::min({gpu.groups_per_unit, gpu.items_per_unit / items, by_local})));
}

void blame(const Activity& activity, const std::vector<Effort>& kinds, const Efforts& prices,
           TimeEstimate& estimate) {
  Efforts blamed = activity.total();
  const double whole = cost_of(blamed, prices, kinds);
  for (const auto& [line, efforts] : activity.by_line) {
    // Two lines that share the time evenly are not told apart by a rounding.
    if (cost_of(efforts, prices, kinds) > 0.55 * whole) {
      estimate.line = line;
      blamed = efforts;
    }
  }
  const Effort most =
      std::ranges::max(kinds, {}, [&](Effort kind) { return blamed[kind] * prices[kind]; });
  if (blamed[most] * prices[most] > 0.55 * cost_of(blamed, prices, kinds)) {
    estimate.effort = most;
  }
  if (most == Effort::local_pass || most == Effort::local_atomic) {
    estimate.bound = Bound::local_memory;
  }
}

}  // namespace

std::string_view key_of(Bound bound) {
  constexpr std::array keys{"memory",  "arithmetic", "local_memory",
                            "atomics", "latency",    "launches"};
  return keys.at(static_cast<std::size_t>(bound));
}

void TimeEstimate::add(const TimeEstimate& part) {
  const double sum = seconds + part.seconds;
  if (part.seconds > longest_part_) {
    *this = part;
    longest_part_ = part.seconds;
  }
  seconds = sum;
}

TimeEstimate estimate_time(const Activity& activity, const Gpu& gpu) {
  const Efforts total = activity.total();
  const double groups_of_launch = activity.groups / activity.launches;
  const double groups_at_once =
      std::min(groups_of_launch, resident_groups(activity, gpu) * gpu.compute_units);
  const double busy_share = std::min(1.0, groups_of_launch / gpu.compute_units);

  const double latency = std::max(delay_of(activity.chains, gpu) / groups_at_once,
                                  delay_of(activity.longest_chains, gpu));
  const double starts = activity.groups * gpu.group_start;
  double powers = std::pow(latency, overlap) + std::pow(starts, overlap);
  double longest = 0;
  const Part* busiest = &parts_of_a_gpu().front();
  for (const Part& part : parts_of_a_gpu()) {
    const double time =
        cost_of(total, gpu.prices, part.efforts) / (part.is_in_unit ? busy_share : 1);
    powers += std::pow(time, overlap);
    if (time > longest) {
      longest = time;
      busiest = &part;
    }
  }

  const double launching = activity.launches * gpu.launch;
  TimeEstimate estimate;
  estimate.seconds = (launching + std::pow(powers, 1 / overlap)) * 1e-9;
  estimate.idle_share = total[Effort::idle] / std::max(total.arithmetic(), 1.0);
  estimate.occupancy = std::min(1.0, groups_at_once * static_cast<double>(activity.group_items) /
                                         (gpu.items_per_unit * gpu.compute_units));
  if (longest > std::max(latency, launching + starts)) {
    estimate.bound = busiest->bound;
    blame(activity, busiest->efforts, gpu.prices, estimate);
  } else if (latency > launching + starts) {
    estimate.bound = Bound::latency;
  }
  return estimate;
}

TimeEstimate estimate_time(const std::vector<Activity>& activities, const Gpu& gpu) {
  TimeEstimate whole;
  for (const Activity& activity : activities) {
    whole.add(estimate_time(activity, gpu));
  }
  return whole;
}

}  // namespace gpulab
