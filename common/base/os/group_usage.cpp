#include "base/os/group_usage.hpp"

#include <dirent.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "base/os/descriptor.hpp"

namespace gpulab::os {
namespace {

std::filesystem::path folder_of(pid_t id) { return "/proc/" + std::to_string(id); }

/// From the third on: the second is a name of the process's own choosing, in brackets.
std::vector<std::string> status_fields(const std::filesystem::path& folder) {
  std::string line;
  std::getline(std::ifstream(folder / "stat"), line, '\0');
  std::istringstream rest(line.substr(line.rfind(')') + 1));
  return {std::istream_iterator<std::string>(rest), {}};
}

void add_process(GroupUsage& usage, pid_t id) {
  const std::vector<std::string> fields = status_fields(folder_of(id));
  // By its number in proc(5). A process that has just gone has none.
  const auto field = [&](std::size_t number) -> std::size_t {
    return number - 3 < fields.size() ? std::strtoul(fields[number - 3].c_str(), nullptr, 10) : 0;
  };
  usage.processes += 1;
  usage.threads += field(20);
  usage.resident_bytes += field(24) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  usage.cpu_seconds += static_cast<double>(field(14) + field(15) + field(16) + field(17)) /
                       static_cast<double>(sysconf(_SC_CLK_TCK));
}

std::vector<pid_t> members_of(pid_t group) {
  DIR* processes = opendir("/proc");
  if (processes == nullptr) {
    throw_errno("cannot read /proc");
  }
  std::vector<pid_t> members;
  while (const dirent* entry = readdir(processes)) {
    if (const pid_t id = std::atoi(entry->d_name); id > 0 && getpgid(id) == group) {
      members.push_back(id);
    }
  }
  closedir(processes);
  return members;
}

}  // namespace

GroupUsage usage_of_group(pid_t group) {
  GroupUsage usage;
  for (const pid_t id : members_of(group)) {
    add_process(usage, id);
  }
  return usage;
}

bool group_is_asleep(pid_t group) {
  for (const pid_t id : members_of(group)) {
    std::error_code gone;
    for (std::filesystem::directory_iterator thread(folder_of(id) / "task", gone);
         thread != std::filesystem::directory_iterator(); thread.increment(gone)) {
      const std::vector<std::string> fields = status_fields(thread->path());
      if (fields.empty() || (fields.front() != "S" && fields.front() != "Z")) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace gpulab::os
