#include "workers/device/timed_turns.hpp"

#include <chrono>
#include <utility>

#include "protocol/serve.hpp"
#include "protocol/timing.hpp"

namespace gpulab::device {
namespace {

using Clock = std::chrono::steady_clock;

std::size_t hash_of(const Bytes& bytes) {
  return std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

/// From the start of the first launch to the end of the last, by the device's clock: an idle GPU
/// takes longer to start than many a kernel takes to run. The host's span must bear it out.
std::uint64_t busy_span(const std::vector<cl::Event>& launches, std::uint64_t by_host) {
  const std::uint64_t by_device = launches.back().getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                                  launches.front().getProfilingInfo<CL_PROFILING_COMMAND_START>();
  constexpr std::uint64_t longest_start = 500'000;
  const bool plausible =
      by_device > 0 && by_device <= by_host && by_host - by_device < longest_start;
  return plausible ? by_device : by_host;
}

/// One plan's buffers on the device. Of earlier outputs it keeps only hashes, so that there is
/// nothing for a kernel to replay.
class DataSet {
 public:
  DataSet(DeviceProgram& program, const Plan& plan)
      : program_(program), plan_(plan), buffers_(program.allocate(plan)) {
    for (const Buffer& buffer : plan.buffers) {
      hashes_.push_back(hash_of(buffer.bytes));
    }
  }

  Outcome take_turn() {
    const Clock::time_point start = Clock::now();
    const std::vector<cl::Event> launches = program_.run_steps(plan_, buffers_);
    const std::chrono::nanoseconds spent = Clock::now() - start;

    Outcome outcome;
    outcome.nanoseconds = busy_span(launches, static_cast<std::uint64_t>(spent.count()));
    for (std::size_t index = 0; index < buffers_.size(); ++index) {
      Bytes bytes = buffers_[index]->read();
      const std::size_t hash = hash_of(bytes);
      const bool changed = std::exchange(hashes_[index], hash) != hash;
      outcome.buffers.push_back(changed ? std::move(bytes) : Bytes{});
      if (buffers_[index]->stray_write()) {
        outcome.faults.emplace_back().kind = Fault::Kind::out_of_bounds;
      }
      // Now rather than before its next turn, which would then find the data in the caches.
      buffers_[index]->write(plan_.buffers[index].bytes);
    }
    return outcome;
  }

 private:
  DeviceProgram& program_;
  const Plan& plan_;
  PlanMemory buffers_;
  std::vector<std::size_t> hashes_;
};

/// The slower the answer, the fewer turns it takes to tell. The same holds for much data, which
/// takes `moving` to read back and reset on a GPU, whose times hardly vary.
bool is_enough(std::size_t turns, std::chrono::nanoseconds spent, std::chrono::nanoseconds moving) {
  using std::chrono::seconds;
  return turns + 1 >= most_turns || (turns >= 3 && std::max(spent, moving) > seconds(1)) ||
         spent > seconds(5);
}

}  // namespace

void time_turns(DeviceProgram& program, const Job& job) {
  std::vector<DataSet> sets;
  sets.reserve(job.runs.size());
  for (const Run& run : job.runs) {
    sets.emplace_back(program, run.plan);
  }
  std::chrono::nanoseconds spent{};
  const Clock::time_point start = Clock::now();
  for (std::size_t turn = 0;
       turn < 2 ||
       !is_enough(turn - 1, spent, program.is_on_cpu() ? Clock::duration{} : Clock::now() - start);
       ++turn) {
    Outcome outcome = sets.at(turn % sets.size()).take_turn();
    outcome.run = turn;
    spent += std::chrono::nanoseconds(turn == 0 ? 0 : outcome.nanoseconds);
    send(std::move(outcome));
  }
}

cl::Device one_unit_of(cl::Device device) {
  if (device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() == 1) {
    return device;
  }
  const std::array<cl_device_partition_property, 3> equally{CL_DEVICE_PARTITION_EQUALLY, 1, 0};
  std::vector<cl::Device> units;
  device.createSubDevices(equally.data(), &units);
  return units.at(0);
}

}  // namespace gpulab::device
