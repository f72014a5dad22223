#include "sanitize/session.hpp"

#include <fmt/core.h>

#include <list>

#include "base/os/local_socket.hpp"
#include "base/os/scratch.hpp"
#include "base/os/system.hpp"
#include "protocol/sanitize/channel.hpp"
#include "run/worker.hpp"
#include "sanitize/process_log.hpp"

namespace gpulab::sanitize {
namespace {

constexpr const char* simulator_file = "gpulab-simulator";

std::map<std::string, std::string> environment_for(const Settings& settings,
                                                   const os::Path& folder) {
  for (const char* name : {sanitizer_file, simulator_file}) {
    if (!std::filesystem::exists(beside_program(name))) {
      throw std::runtime_error(
          fmt::format("{} is missing. Build the kit again.", beside_program(name).string()));
    }
  }
  // Both variables are lists, in which a path can hold no colon and no space.
  const os::Path library = folder / sanitizer_file;
  std::filesystem::create_symlink(beside_program(sanitizer_file), library);
  // From the archive, it looks for its own libraries beside that link.
  std::filesystem::create_directory_symlink(beside_program("lib"), folder / "lib");
  const char* way =
      os::environment_variable("GPULAB_NO_LAYER").empty() ? "OPENCL_LAYERS" : "LD_PRELOAD";
  const std::string others = os::environment_variable(way);
  return {{way, others.empty() ? library.string() : others + ":" + library.string()},
          {settings_variable, encode_settings(settings)},
          // From its cache, PyOpenCL would make programs from binaries.
          {"PYOPENCL_NO_CACHE", "1"}};
}

struct Connection {
  Connection(int socket, Observed& observed) : channel(socket), log(observed) {}

  Channel channel;
  ProcessLog log;
};

class Session {
 public:
  Session(const Settings& settings, const Gpu& gpu)
      : journal_listener_(os::listen_at(settings.journal_socket), "cannot listen"),
        simulator_listener_(os::listen_at(settings.simulator_socket), "cannot listen") {
    observed_.gpu = gpu;
  }

  Observed follow(os::Companion& program, const Watcher& watcher) {
    constexpr int pause_milliseconds = 10;
    std::optional<os::Companion::End> end;
    for (; !end; end = program.end()) {
      serve(pause_milliseconds);
      watcher(observed_, advance_);
    }
    // A process that the program has left running may never fall silent.
    constexpr int most_last_messages = 100'000;
    for (int count = 0; count < most_last_messages && serve(0); ++count) {
    }
    for (Connection& connection : connections_) {
      connection.log.close();
    }
    observed_.end = *end;
    return std::move(observed_);
  }

 private:
  /// Returns whether anything came.
  bool serve(int most_milliseconds) {
    std::vector<int> descriptors{journal_listener_.number(), simulator_listener_.number()};
    const std::size_t listeners = descriptors.size();
    std::vector<std::list<Connection>::iterator> senders;
    for (auto connection = connections_.begin(); connection != connections_.end(); ++connection) {
      descriptors.push_back(connection->channel.descriptor());
      senders.push_back(connection);
    }
    const std::vector<std::size_t> ready = os::wait_for_input(descriptors, most_milliseconds);
    for (const std::size_t place : ready) {
      if (place >= listeners) {
        read_from(senders[place - listeners]);
      } else if (descriptors[place] == journal_listener_.number()) {
        connections_.emplace_back(os::accept_from(descriptors[place]), observed_);
        ++observed_.processes;
      } else {
        start_simulator();
      }
    }
    return !ready.empty();
  }

  void start_simulator() {
    simulators_.remove_if([](os::Companion& simulator) { return simulator.end().has_value(); });
    const os::Descriptor socket(os::accept_from(simulator_listener_.number()), "cannot accept");
    const std::string cache_bytes = fmt::format("{:.0f}", observed_.gpu.cache_bytes);
    simulators_.emplace_back(
        std::vector<std::string>{beside_program(simulator_file), "--sanitize", cache_bytes},
        std::map<std::string, std::string>{}, socket.number());
  }

  void read_from(std::list<Connection>::iterator connection) {
    try {
      Message message = connection->channel.receive();
      const auto* advance = std::get_if<Advance>(&message);
      advance_ = advance == nullptr ? std::nullopt : std::optional(*advance);
      connection->log.take(std::move(message));
    } catch (const std::exception&) {
      // The process has ended, or has trampled its sanitizer. What it has said so far stands.
      connection->log.close();
      connections_.erase(connection);
    }
  }

  Observed observed_;
  os::Descriptor journal_listener_;
  os::Descriptor simulator_listener_;
  std::list<Connection> connections_;
  std::list<os::Companion> simulators_;
  std::optional<Advance> advance_;
};

}  // namespace

Observed observe_program(const std::vector<std::string>& command, Settings settings, const Gpu& gpu,
                         const Watcher& watcher) {
  const os::ScratchFolder folder;
  settings.journal_socket = folder.path() / "journal";
  settings.simulator_socket = folder.path() / "simulator";
  Session session(settings, gpu);
  os::Companion program(command, environment_for(settings, folder.path()));
  // So that Ctrl+C ends the program, and the report still comes.
  program.receive_signals();
  return session.follow(program, watcher);
}

}  // namespace gpulab::sanitize
