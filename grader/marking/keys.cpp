#include "grader/marking/keys.hpp"

#include <fmt/core.h>

#include "grader/marking/digest.hpp"

namespace gpulab {
namespace {

std::string limits_text(const os::ProcessLimits& limits) {
  return fmt::format("{} {} {} {} {} {}", limits.cpu_seconds, limits.wall_seconds,
                     limits.resident_bytes, limits.printed_bytes, limits.reply_bytes,
                     limits.kept_bytes);
}

}  // namespace

std::string harness_digest(const Course& course, const os::Path& programs) {
  std::string digest;
  const auto add = [&](const os::Path& folder, bool (*counts)(const std::string& name)) {
    for (const os::Path& file : os::list_folder(folder)) {
      const std::string name = file.filename();
      if (counts(name) && std::filesystem::is_regular_file(file)) {
        digest = digest_of({digest, name, os::read_file(file)});
      }
    }
  };
  const auto any = [](const std::string& name) { return !name.starts_with('.'); };
  add(programs, [](const std::string& name) {
    return (name.starts_with("gpulab") || name.starts_with("libgpulab")) &&
           !name.ends_with("-tests");
  });
  add(course.root() / "kernels", any);
  // Host answers are compiled against these. The headers of launch code lie in the program.
  add(course.root() / "common/workers/host/answer", any);
  for (const os::Path& lab : os::list_folder(course.root() / "labs")) {
    for (const os::Path& folder : {lab, lab / "definition"}) {
      add(folder, [](const std::string& name) { return name.ends_with(".hpp"); });
    }
  }
  return digest;
}

std::string rules_digest(const std::string& harness, const CheckSettings& settings) {
  return digest_of({harness, std::to_string(settings.seed),
                    settings.outputs_only ? "outputs only" : "in full",
                    settings.require_parallel ? "parallel" : "serial too",
                    limits_text(settings.limits.simulator), limits_text(settings.limits.device)});
}

std::string device_digest(const CheckSettings& settings) {
  const DeviceInfo& device = settings.device;
  return digest_of({device.name, device.platform, device.language,
                    std::to_string(device.largest_group), std::to_string(device.local_bytes),
                    settings.confinement ? "confined" : "unconfined"});
}

std::string check_key(const std::string& rules, const Exercise& exercise, const Source& source) {
  // A file that is too large, or is no text, has nothing but its refusal.
  const std::string refusal = source.refusal ? source.refusal->title : "";
  return digest_of({rules, exercise.name, std::to_string(exercise.revision), source.text,
                    source.program, refusal});
}

}  // namespace gpulab
