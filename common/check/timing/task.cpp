#include "check/timing/task.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <stdexcept>

#include "judge/findings.hpp"

namespace gpulab::bench {

Track track_for(const CheckSettings& settings) {
  return {settings.device, settings.limits.device, false,
          settings.outputs_only ? std::nullopt : std::optional(settings.limits.simulator)};
}

bool may_be_timed(const Verdict& checked) {
  return checked.safe_for_device && checked.shares.output == 1 &&
         (checked.outputs_only || checked.shares.safety == 1);
}

Task::Task(const Exercise& exercise, uint size, std::uint64_t seed)
    : exercise_(exercise), kind_(kind_of(exercise)) {
  const Case shape = shape_at(exercise, size);
  const auto lay_out = [&](const char* set) {
    return kind_->prepare({shape, Random(seed).fork(exercise.name).fork(set)});
  };
  std::future<Trial> second = std::async(std::launch::async, lay_out, "timed in turn");
  trials_.push_back(lay_out("timed"));
  trials_.push_back(second.get());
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
    if (turns.size() == 1 && taken > std::chrono::seconds(1)) {
      // Such a run needs no warm-up, so it stands for itself too.
      turns.emplace_back().nanoseconds = static_cast<std::uint64_t>(taken.count());
    }
  }
  Timing timing = verify_turns(trials_, std::move(turns));
  if (timing.failure) {
    throw std::runtime_error(fmt::format("the definition of {} is at fault: with on_one_core {}",
                                         exercise_.name, timing.failure->title));
  }
  return timing;
}

}  // namespace gpulab::bench
