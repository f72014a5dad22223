#include "os/group_usage.hpp"

#include <dirent.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "os/descriptor.hpp"

namespace gpulab::os {
namespace {

void add_process(GroupUsage& usage, pid_t id) {
  std::string line;
  std::getline(std::ifstream("/proc/" + std::to_string(id) + "/stat"), line, '\0');
  // The second field is a name of the process's own choosing, in brackets.
  std::istringstream rest(line.substr(line.rfind(')') + 1));
  const std::vector<std::string> fields{std::istream_iterator<std::string>(rest), {}};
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

}  // namespace gpulab::os
