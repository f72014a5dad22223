#include "workers/sanitizer/simulator_link.hpp"

#include "base/os/local_socket.hpp"
#include "protocol/record/objection.hpp"

namespace gpulab::sanitize {

const Channel& SimulatorLink::channel() {
  if (!journal_.is_open()) {
    throw std::runtime_error("gpulab is gone");
  }
  return channel_ ? *channel_ : channel_.emplace(os::connect_to(socket_));
}

void SimulatorLink::disconnect() {
  channel_.reset();
  compiled_.clear();
}

void SimulatorLink::compile(const std::shared_ptr<Executable>& executable) {
  if (!executable->obstacle.empty() || compiled_.contains(executable->number)) {
    return;
  }
  executable->number = ++program_count_;
  Compile request{executable->number, executable->units};
  std::erase_if(compiled_, [&](const auto& entry) {
    if (entry.second.expired()) {
      request.released.push_back(entry.first);
    }
    return entry.second.expired();
  });
  try {
    channel().send(request);
    auto listing = std::get<Listing>(channel().receive());
    executable->obstacle = listing.obstacle;
    executable->kernels = listing.build.kernels;
    compiled_[executable->number] = executable;
    listing.site = executable->site;
    journal_.tell(listing);
  } catch (const std::exception&) {
    disconnect();
    executable->obstacle = "the simulator ended while it compiled the program";
  }
}

SimulatorLink::Result SimulatorLink::simulate(
    const Simulate& request, const std::function<void(const Channel&)>& send_buffers) {
  try {
    channel().send(request);
    send_buffers(channel());
    Message reply = channel().receive();
    for (; std::holds_alternative<Advance>(reply); reply = channel().receive()) {
      journal_.tell(reply);
    }
    Result result{std::get<Simulated>(std::move(reply))};
    result.changes.resize(result.footprints.size());
    for (auto& [bytes, unset] : result.changes) {
      bytes = channel().receive_frame();
      unset = channel().receive_frame();
    }
    return result;
  } catch (const host::Objection&) {
    disconnect();
    return {{"the driver could not hand over its buffers"}};
  } catch (const std::exception&) {
    disconnect();
    return {{"the simulator was ended during the launch"}};
  }
}

}  // namespace gpulab::sanitize
