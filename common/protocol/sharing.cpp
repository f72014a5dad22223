#include "protocol/sharing.hpp"

#include <algorithm>

namespace gpulab {
namespace {

/// Less tells nothing.
constexpr std::uint64_t least_team = 32;
constexpr std::uint64_t least_effort = 128;
/// A team must get its job done this many times sooner than one work-item would.
constexpr std::uint64_t least_speed_up = 3;

bool all_do_everything(const Sharing& shared) {
  const bool is_heavy = shared.accesses >= shared.pairs / 4 ||
                        shared.total[Sharing::instructions] >= 8 * shared.pairs;
  return is_heavy && shared.alike_accesses >= least_team &&
         10 * shared.alike_accesses >= 9 * shared.accesses &&
         8 * shared.own_results <= shared.busy_items;
}

std::optional<SerialWork::Kind> serial_kind(const Sharing& shared) {
  if (all_do_everything(shared)) {
    return SerialWork::Kind::all_do_everything;
  }
  // The job is the work on data. Where there is none it is to move them, or else just to compute.
  std::size_t measure = Sharing::work;
  while (measure != Sharing::instructions && shared.total[measure] < shared.items / 4) {
    ++measure;
  }
  const std::uint64_t total = shared.total[measure];
  // Where all read values and count them with atomics, what one adds is a last step, such as a
  // flush of the bins.
  const bool all_count =
      2 * shared.shared_atomics >= shared.items && 2 * shared.lone_reads <= shared.reads;
  if (total < least_effort || all_count) {
    return std::nullopt;
  }
  if (total >= least_speed_up * shared.by_busiest[measure]) {
    return measure == Sharing::work && total < least_speed_up * shared.longest_chain
               ? std::optional(SerialWork::Kind::one_at_a_time)
               : std::nullopt;
  }
  return 10 * shared.by_busiest_of_launch[measure] >= 9 * shared.by_busiest[measure]
             ? SerialWork::Kind::one_for_the_launch
             : SerialWork::Kind::one_for_its_group;
}

}  // namespace

void Sharing::add(const Sharing& other) {
  line = other.total[instructions] > total[instructions] / 2 && other.line != 0 ? other.line : line;
  for (std::size_t measure = 0; measure < total.size(); ++measure) {
    total[measure] += other.total[measure];
    by_busiest[measure] += other.by_busiest[measure];
    by_busiest_of_launch[measure] += other.by_busiest_of_launch[measure];
  }
  for (const auto count :
       {&Sharing::items, &Sharing::pairs, &Sharing::busy_items, &Sharing::accesses,
        &Sharing::alike_accesses, &Sharing::own_results, &Sharing::shared_atomics,
        &Sharing::longest_chain, &Sharing::reads, &Sharing::lone_reads}) {
    this->*count += other.*count;
  }
}

void WorkTally::add(const Plan& plan, Duty duty, const std::vector<Sharing>& launches) {
  auto launch = launches.begin();
  for (const Step& step : plan.steps) {
    if (step.kind != Step::Kind::launch || launch == launches.end() || duty == Duty::nothing) {
      continue;
    }
    const Sharing& shared = *launch++;
    // An answer is not to blame for a small launch, unless it has chosen it.
    if (duty == Duty::each_kernel && volume(step.range.global) < least_team) {
      continue;
    }
    const std::string name = duty == Duty::each_kernel ? step.kernel : "";
    const auto known = std::ranges::find(kernels_, name, &std::pair<std::string, Sharing>::first);
    (known != kernels_.end() ? *known : kernels_.emplace_back(name, Sharing{})).second.add(shared);
  }
}

std::optional<SerialWork> WorkTally::serial_work() const {
  std::uint64_t all = 0;
  for (const auto& [kernel, shared] : kernels_) {
    all += shared.total[Sharing::instructions];
  }
  for (const auto& [kernel, shared] : kernels_) {
    // A kernel with next to nothing to do is a last step.
    const bool matters = 50 * shared.total[Sharing::instructions] >= all;
    if (const auto kind = matters ? serial_kind(shared) : std::nullopt) {
      return SerialWork{*kind, kernel, shared.line};
    }
  }
  return std::nullopt;
}

}  // namespace gpulab
