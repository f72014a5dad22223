#include "workers/simulator/sanitizer_service.hpp"

#include <fmt/core.h>

#include <chrono>

#include "base/os/child.hpp"
#include "protocol/sanitize/channel.hpp"
#include "workers/simulator/front/compile.hpp"
#include "workers/simulator/front/user_program.hpp"
#include "workers/simulator/machine/launch.hpp"

namespace gpulab::simulator {
namespace {

using sanitize::Extent;

std::vector<Extent> first_extents(const Bytes& uses, std::uint8_t use) {
  constexpr std::size_t most_extents = 8;
  const auto has_use = [use](std::uint8_t byte) { return (byte & use) != 0; };
  std::vector<Extent> extents;
  auto begin = std::ranges::find_if(uses, has_use);
  while (begin != uses.end() && extents.size() < most_extents) {
    const auto end = std::find_if_not(begin, uses.end(), has_use);
    extents.push_back({std::size_t(begin - uses.begin()), std::size_t(end - uses.begin())});
    begin = std::find_if(end, uses.end(), has_use);
  }
  return extents;
}

sanitize::Footprint footprint_of(const Bytes& uses) {
  sanitize::Footprint footprint{first_extents(uses, was_read), first_extents(uses, was_written)};
  if (!footprint.writes.empty()) {
    const auto last = std::find_if(uses.rbegin(), uses.rend(),
                                   [](std::uint8_t byte) { return (byte & was_written) != 0; });
    footprint.changed = {footprint.writes.front().begin, std::size_t(uses.rend() - last)};
  }
  return footprint;
}

/// Few drivers compare the size of a structure with what they are given.
std::vector<std::string> misfit_structures(const Kernel& kernel, const Step& launch) {
  std::vector<std::string> misfits;
  for (const Object& object : kernel.objects) {
    if (object.parameter == none || object.variable.space != Space::private_memory) {
      continue;
    }
    const Argument& argument = launch.arguments.at(object.parameter);
    if (argument.kind == Argument::Kind::value && argument.value.size() != object.variable.bytes) {
      misfits.push_back(fmt::format("argument {} of {} ({}) takes {} bytes, and is given {}",
                                    object.parameter, launch.kernel, object.variable.name,
                                    object.variable.bytes, argument.value.size()));
    }
  }
  return misfits;
}

class Service {
 public:
  explicit Service(std::size_t cache_bytes) : cache_bytes_(cache_bytes) {}

  void answer_next() {
    const sanitize::Message request = channel_.receive();
    if (const auto* build = std::get_if<sanitize::Compile>(&request)) {
      channel_.send(listing_for(*build));
    } else {
      answer(std::get<sanitize::Simulate>(request));
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  sanitize::Listing listing_for(const sanitize::Compile& request) {
    for (const std::size_t number : request.released) {
      programs_.erase(number);
    }
    sanitize::Listing listing{request.program};
    try {
      const UserProgram& program =
          programs_.try_emplace(request.program, request.units).first->second;
      listing.files = program.files();
      listing.build.kernels = program.kernels();
    } catch (const Obstacle& obstacle) {
      listing.obstacle = obstacle.what();
    }
    return listing;
  }

  Storage receive_buffer() {
    Storage storage{channel_.receive_frame()};
    const Bytes unset = channel_.receive_frame();
    const auto* states = reinterpret_cast<const ByteState*>(unset.data());
    storage.states.assign(states, states + unset.size());
    storage.uses.resize(storage.bytes.size());
    return storage;
  }

  void send_changes(const Storage& storage, Extent changed) {
    const std::size_t bytes = changed.end - changed.begin;
    channel_.send_frame(std::span(storage.bytes).subspan(changed.begin, bytes));
    const std::span unset(reinterpret_cast<const std::uint8_t*>(storage.states.data()),
                          storage.states.size());
    channel_.send_frame(unset.empty() ? unset : unset.subspan(changed.begin, bytes));
  }

  void answer(const sanitize::Simulate& request) {
    std::vector<Storage> buffers(request.plan.buffers.size());
    std::ranges::generate(buffers, [this] { return receive_buffer(); });
    sanitize::Simulated result;
    try {
      result = run_launch(request, buffers);
    } catch (const std::runtime_error& obstacle) {
      result.obstacle = obstacle.what();
    } catch (const std::bad_alloc&) {
      result.obstacle = "the simulator ran out of memory";
    }
    channel_.send(result);
    for (std::size_t index = 0; index < result.footprints.size(); ++index) {
      send_changes(buffers[index], result.footprints[index].changed);
    }
  }

  sanitize::Simulated run_launch(const sanitize::Simulate& request, std::vector<Storage>& buffers) {
    constexpr std::size_t most_printed = std::size_t{16} << 20U;
    const Run run{.plan = request.plan,
                  .measured = true,
                  .traced = request.traced,
                  .cache_bytes = cache_bytes_};
    const Step& launch = run.plan.steps.at(0);
    const Kernel& kernel = programs_.at(request.program).kernel(launch.kernel);
    sanitize::Simulated result{.misfits = misfit_structures(kernel, launch)};

    Clock::time_point told = Clock::now();
    const auto tell_advance = [&](std::size_t done) {
      if (Clock::now() - told > std::chrono::seconds(1)) {
        told = Clock::now();
        channel_.send(sanitize::Advance{launch.kernel, done, volume(group_counts(launch.range))});
      }
    };
    Allowance allowance{.steps = std::numeric_limits<std::int64_t>::max(),
                        .most_printed = most_printed,
                        .after_group = tell_advance};
    Launch(kernel, run, 0, buffers, {}, allowance, result.outcome).run();

    result.printed = std::move(allowance.printed);
    for (const Storage& storage : buffers) {
      result.footprints.push_back(footprint_of(storage.uses));
    }
    // The page draws the first launch with a fault, or else the first of all.
    if (std::exchange(has_sent_trace_, true) && !shows_undefined_behaviour(result.outcome)) {
      result.outcome.traces.clear();
    }
    return result;
  }

  std::size_t cache_bytes_;
  sanitize::Channel channel_{os::reply_descriptor};
  std::map<std::size_t, UserProgram> programs_;
  bool has_sent_trace_ = false;
};

}  // namespace

void serve_sanitizer(std::size_t cache_bytes) {
  os::bind_to_parent();
  try {
    with_deep_stack([cache_bytes] {
      for (Service service(cache_bytes);;) {
        service.answer_next();
      }
    });
  } catch (const std::exception&) {
    // Either the program has ended, or it sees the socket close and turns to its driver.
  }
  std::_Exit(EXIT_SUCCESS);
}

}  // namespace gpulab::simulator
