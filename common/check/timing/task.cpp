#include "check/timing/task.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "base/os/system.hpp"
#include "judge/findings.hpp"

namespace gpulab::bench {
namespace {

Case shape_at(const Benchmark& benchmark, uint size) {
  Case shape = benchmark.shape != nullptr ? benchmark.shape(size)
                                          : Case{.n = size, .group = 256, .data = Data::random};
  shape.simulated = false;
  return shape;
}

/// Of two that are alike, the one with random data.
Case largest_case(const Exercise& exercise) {
  Random sizes(default_seed);
  Case largest;
  for (const CaseGroup& group : exercise.cases(sizes)) {
    for (const Case& shape : group.cases) {
      if (std::pair(shape.points(), shape.data == Data::random) >=
          std::pair(largest.points(), largest.data == Data::random)) {
        largest = shape;
      }
    }
  }
  return largest;
}

/// What is read and what must be written, but no room for intermediate results.
double useful_bytes(const Trial& trial) {
  std::size_t bytes = 0;
  for (const Buffer& buffer : trial.plan().buffers) {
    bytes += buffer.poisoned ? 0 : buffer.bytes.size();
  }
  for (const Expectation& expectation : trial.expectations()) {
    bytes += expectation.advisory ? 0 : trial.plan().buffers[expectation.buffer.index].bytes.size();
  }
  return static_cast<double>(bytes);
}

/// Without laying out a case that may not fit.
double estimated_bytes(const Exercise& exercise, const Benchmark& benchmark, uint size) {
  const Case shape = shape_at(benchmark, size);
  if (benchmark.workload != nullptr) {
    return benchmark.workload(shape).bytes;
  }
  const Case small = shape_at(benchmark, std::min(size, 256U));
  return useful_bytes(kind_of(exercise)->prepare(small)) * static_cast<double>(shape.points()) /
         static_cast<double>(small.points());
}

/// Empty if there is enough.
std::string lack_of_memory(double bytes, const DeviceInfo& device) {
  // Two sets of data with their scratch; here also their references, and copies on the way.
  const double on_device = 4 * bytes;
  const double here = 20 * bytes;
  const auto lack = [](double needed, std::size_t present, const std::string& owner) {
    constexpr double gibibyte = 1 << 30U;
    return needed <= static_cast<double>(present)
               ? ""
               : fmt::format("about {:.1f} GiB of memory, and {} has {:.1f}", needed / gibibyte,
                             owner, static_cast<double>(present) / gibibyte);
  };
  const std::string lack_here = lack(here, os::memory_bytes(), "this machine");
  return lack_here.empty() ? lack(on_device, device.global_bytes, device.name) : lack_here;
}

}  // namespace

bool is_large_gpu(const DeviceInfo& device) {
  return device.type == DeviceInfo::Type::gpu && device.global_bytes >= std::size_t{12} << 30U;
}

Track track_for(const CheckSettings& settings) {
  return {settings.device, settings.limits.device, false,
          settings.outputs_only ? std::nullopt : std::optional(settings.limits.simulator)};
}

bool may_be_timed(const Verdict& checked) {
  return checked.safe_for_device && checked.shares.output == 1 &&
         (checked.outputs_only || checked.shares.safety == 1);
}

uint size_for(const Exercise& exercise, const DeviceInfo& device, std::uint64_t wish) {
  if (!exercise.benchmark) {
    if (wish != 0) {
      throw std::runtime_error(
          fmt::format("{} is timed on its largest case only\nLeave --size out.", exercise.name));
    }
    return 0;
  }
  const Benchmark& benchmark = *exercise.benchmark;
  if (wish > benchmark.largest_size) {
    throw std::runtime_error(
        fmt::format("{} takes a --size of up to {}", exercise.name, benchmark.largest_size));
  }
  const auto lack_at = [&](uint size) {
    return lack_of_memory(estimated_bytes(exercise, benchmark, size), device);
  };
  if (wish != 0) {
    if (const std::string lack = lack_at(static_cast<uint>(wish)); !lack.empty()) {
      throw std::runtime_error(fmt::format("{} at --size {} needs {}", exercise.name, wish, lack));
    }
    return static_cast<uint>(wish);
  }
  uint size = is_large_gpu(device) ? benchmark.large_size : benchmark.size;
  while (size > 1 && !lack_at(size).empty()) {
    size /= 2;
  }
  return size;
}

Task::Task(const Exercise& exercise, uint size, std::uint64_t seed)
    : exercise_(exercise), kind_(kind_of(exercise)) {
  const Case shape =
      exercise.benchmark ? shape_at(*exercise.benchmark, size) : largest_case(exercise);
  for (const char* set : {"timed", "timed in turn"}) {
    trials_.push_back(kind_->prepare({shape, Random(seed).fork(exercise.name).fork(set)}));
  }
  workload_ = exercise.benchmark && exercise.benchmark->workload != nullptr
                  ? exercise.benchmark->workload(shape)
                  : Workload{useful_bytes(trials_.front())};
}

std::string Task::description() const { return kind_->describe_size(trials_.front()); }

Timing Task::time(const Source& source, const Track& track) const {
  Timing timing = time_planned(source, track);
  if (!timing.failure || timing.broke_down()) {
    return timing;
  }
  Verdict shown;
  shown.findings = {*timing.failure};
  shown.findings.front().seen_with = description();
  finish(shown, source);
  return {.failure = shown.findings.front()};
}

Timing Task::time_planned(const Source& source, const Track& track) const {
  const Target target{track.device.type != DeviceInfo::Type::cpu,
                      track.one_unit ? 1 : static_cast<uint>(track.device.compute_units)};
  std::string program;
  Planning planning;
  try {
    program = track.simulator ? settled_program(source.program, *track.simulator) : source.program;
    planning = kind_->planner(source)({&trials_.front(), &trials_.back()}, target);
  } catch (const std::runtime_error& error) {
    return breakdown(error.what());
  }
  for (const Finding& finding : planning.findings) {
    if (finding.severity == Severity::error) {
      return {.failure = finding};
    }
  }
  std::vector<Run> runs;
  for (const Trial& trial : trials_) {
    runs.push_back(planning.rewrites.empty()
                       ? Run{.lent = &trial.plan()}
                       : Run{planning.rewrites.at(runs.size())(trial.plan())});
  }
  return time_job(kind_->job(program, std::move(runs), track.device), trials_, track);
}

std::optional<Timing> Task::time_plain_version() const {
  if (!exercise_.benchmark || exercise_.benchmark->on_one_core == nullptr) {
    return std::nullopt;
  }
  std::vector<Outcome> turns;
  std::chrono::nanoseconds spent{};
  while (turns.size() < 2 || (turns.size() < 4 && spent < std::chrono::seconds(1))) {
    Outcome turn;
    turn.run = turns.size() % trials_.size();
    const Plan& initial = trials_[turn.run].plan();
    Plan plan = initial;
    const auto start = std::chrono::steady_clock::now();
    exercise_.benchmark->on_one_core(PlainCall(plan));
    const std::chrono::nanoseconds taken = std::chrono::steady_clock::now() - start;
    spent += taken;
    turn.nanoseconds = std::max<std::uint64_t>(static_cast<std::uint64_t>(taken.count()), 1);
    for (std::size_t index = 0; index < plan.buffers.size(); ++index) {
      Bytes& bytes = plan.buffers[index].bytes;
      const bool is_kept_input =
          plan.buffers[index].read_only && bytes == initial.buffers[index].bytes;
      turn.buffers.push_back(is_kept_input ? Bytes{} : std::move(bytes));
    }
    turns.push_back(std::move(turn));
  }
  Timing timing = verify_turns(trials_, std::move(turns));
  if (timing.failure) {
    throw std::runtime_error(fmt::format("the definition of {} is at fault: with on_one_core {}",
                                         exercise_.name, timing.failure->title));
  }
  return timing;
}

}  // namespace gpulab::bench
