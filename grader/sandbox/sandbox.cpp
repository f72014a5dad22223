#include "grader/sandbox/sandbox.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/text/text.hpp"
#include "grader/sandbox/rules.hpp"
#include "run/workers.hpp"

namespace gpulab {
namespace {

void require_working_guards(const os::Confinement& confinement,
                            const std::vector<os::Path>& secrets) {
  const os::Path decoy = confinement.scratch_root() / "decoy";
  os::write_file(decoy, "No worker may open this.\n");
  permissions(decoy, std::filesystem::perms::owner_all);
  std::vector<std::string> command{confinement.rules().wrapper, "--probe", decoy};
  for (const os::Path& secret : secrets) {
    command.push_back(absolute(secret));
  }
  const os::ProcessResult probe = os::run_process({.command = command});
  if (probe.ending != os::Ending::exited || probe.code != 0) {
    throw std::runtime_error(probe.errors.empty() ? "the probe of the sandbox was killed"
                                                  : std::string(trim(probe.errors)));
  }
}

/// Workers know a device by its number, which would pass to another if a driver failed to load.
void require_same_device(const DeviceInfo& device) {
  std::vector<DeviceInfo> inside;
  std::string reason;
  try {
    inside = list_devices();
  } catch (const std::runtime_error& error) {
    reason = fmt::format(" ({})", error.what());
  }
  if (device.index >= inside.size() || inside[device.index].name != device.name ||
      inside[device.index].platform != device.platform) {
    throw std::runtime_error(fmt::format(
        "{} is not device {} inside the sandbox{}\nIf a driver lies in an unusual place, name its "
        "folder in GPULAB_SANDBOX_READ.",
        device.name, device.index, reason));
  }
}

}  // namespace

std::shared_ptr<const os::Confinement> open_sandbox(const Course& course,
                                                    const CheckSettings& settings,
                                                    const std::vector<os::Path>& secrets,
                                                    const std::string& user) {
  try {
    os::ConfinementRules rules = sandbox_rules(course.root(), secrets, course.own_folder());
    rules.user = user;
    auto confinement = std::make_shared<const os::Confinement>(std::move(rules));
    require_working_guards(*confinement, user.empty() ? std::vector<os::Path>{} : secrets);
    if (settings.has_device()) {
      require_same_device(settings.device);
    }
    return confinement;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("submissions cannot be confined here: {}\nSee docs/security.md. --no-sandbox "
                    "grades all the same, and gives their code all your rights.",
                    error.what()));
  }
}

}  // namespace gpulab
