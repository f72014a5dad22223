#include "grader/sandbox/rules.hpp"

#include <fnmatch.h>
#include <glob.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "base/os/system.hpp"
#include "base/text/text.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<os::Path>;

constexpr const char* system_places =
    "/usr /bin /lib /lib32 /lib64 /opt/rocm* /opt/amdgpu* /opt/intel /etc/ld.so.cache /etc/OpenCL "
    "/etc/localtime /sys/bus /sys/class /sys/dev /sys/devices /sys/module /sys/fs/cgroup "
    "/sys/kernel/mm /proc/cpuinfo /proc/meminfo /proc/devices /proc/filesystems /proc/modules "
    "/proc/driver/nvidia* /proc/sys/vm /dev/random /dev/urandom";

constexpr const char* device_files =
    "/dev/null /dev/zero /dev/nvidia* /dev/dri/renderD* /dev/kfd /dev/dxg";

constexpr const char* passed_variables =
    "PATH LD_LIBRARY_PATH LIBRARY_PATH CPATH CPLUS_INCLUDE_PATH OCL_ICD_* OPENCL_VENDOR_PATH "
    "POCL_* CUDA_VISIBLE_DEVICES CUDA_DEVICE_ORDER ROCR_VISIBLE_DEVICES "
    "GPU_DEVICE_ORDINAL HSA_OVERRIDE_GFX_VERSION RUSTICL_ENABLE GPULAB_NO_LAYER";

std::vector<std::string> split_at(char separator, const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) {
    parts.push_back(part);
  }
  return parts;
}

Paths paths_matching(const std::string& patterns) {
  Paths paths;
  for (const std::string& pattern : split_at(' ', patterns)) {
    glob_t found{};
    if (glob(pattern.c_str(), 0, nullptr, &found) == 0) {
      paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
    }
    globfree(&found);
  }
  return paths;
}

std::vector<std::string> passed_environment() {
  std::vector<std::string> passed;
  for (const std::string& entry : os::own_environment()) {
    for (const std::string& pattern : split_at(' ', passed_variables)) {
      if (fnmatch(pattern.c_str(), entry.substr(0, entry.find('=')).c_str(), 0) == 0) {
        passed.push_back(entry);
      }
    }
  }
  return passed;
}

/// Those that the environment and the ICD loader's lists name.
Paths driver_places() {
  Paths places;
  const auto listed_in = [](const char* name) {
    return split_at(':', os::environment_variable(name));
  };
  for (const char* name :
       {"LD_LIBRARY_PATH", "OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH", "GPULAB_SANDBOX_READ"}) {
    const std::vector<std::string> listed = listed_in(name);
    places.insert(places.end(), listed.begin(), listed.end());
  }
  std::vector<std::string> libraries = listed_in("OCL_ICD_FILENAMES");
  for (const os::Path& entry : paths_matching("/etc/OpenCL/vendors/*.icd")) {
    if (access(entry.c_str(), R_OK) == 0) {
      libraries.emplace_back(trim(os::read_file(entry)));
    }
  }
  for (const os::Path library : libraries) {
    places.push_back(library.parent_path());
  }
  // An empty or relative entry stands for wherever the instructor happens to be.
  std::erase_if(places, [](const os::Path& place) { return !place.is_absolute(); });
  return places;
}

/// What a host exercise is compiled against, and the libraries that workers load. Not the stubs,
/// which the instructor may have filled in, nor the test programs, which hold right answers.
Paths kit_places(const os::Path& root, const Paths& homes, const os::Path& programs) {
  Paths places{root / "common/workers/host/answer", programs / "lib", programs / "include"};
  const auto add_files = [&](const os::Path& folder, const char* extension) {
    for (const os::Path& path : os::list_folder(folder)) {
      if (path.extension() == extension) {
        places.push_back(path);
      }
    }
  };
  add_files(programs, ".so");
  for (const os::Path& home : homes) {
    for (const os::Path& lab : os::list_folder(home / "labs")) {
      add_files(lab, ".hpp");
      add_files(lab / "definition", ".hpp");
    }
  }
  return places;
}

bool is_or_holds(const os::Path& outer, const os::Path& inner) {
  return std::mismatch(outer.begin(), outer.end(), inner.begin(), inner.end()).first == outer.end();
}

/// Landlock can only allow, so a folder with a secret in it is allowed entry by entry.
void add_all_but(const Paths& secrets, const os::Path& place, std::set<os::Path>& allowed) {
  if (std::ranges::none_of(secrets,
                           [&](const os::Path& secret) { return is_or_holds(place, secret); })) {
    allowed.insert(place);
  } else if (std::find(secrets.begin(), secrets.end(), place) == secrets.end()) {
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(place, unreadable)) {
      if (!entry.is_symlink()) {
        add_all_but(secrets, entry.path(), allowed);
      }
    }
  }
}

/// Without links, and without those that do not exist.
Paths resolved(const Paths& paths) {
  Paths real;
  for (const os::Path& path : paths) {
    std::error_code absent;
    if (os::Path found = fs::canonical(path, absent); !absent) {
      real.push_back(std::move(found));
    }
  }
  return real;
}

}  // namespace

os::ConfinementRules sandbox_rules(const os::Path& root, Paths secrets,
                                   const os::Path& own_folder) {
  const os::Path programs = os::Path(os::own_executable()).parent_path();
  secrets.insert(secrets.end(), {root, root / "solutions", programs, fs::temp_directory_path(),
                                 os::environment_variable("HOME")});
  Paths homes{root};
  if (!own_folder.empty()) {
    homes.push_back(own_folder);
    secrets.insert(secrets.end(), {own_folder, own_folder / "solutions"});
  }
  secrets = resolved(secrets);

  std::set<os::Path> readable;
  for (const Paths& places :
       {paths_matching(system_places), driver_places(), kit_places(root, homes, programs)}) {
    for (const os::Path& place : resolved(places)) {
      add_all_but(secrets, place, readable);
    }
  }
  return {programs / "gpulab-confine",
          {readable.begin(), readable.end()},
          paths_matching(device_files),
          passed_environment()};
}

}  // namespace gpulab
