#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gpulab {

class Trial;

/// What a kernel that the kit provides asks of its launch. Each of its buffers has a 4-byte cell
/// for each point, and each local argument one for each work-item of a group.
struct KernelNeeds {
  std::string name;
  /// The parameters that give the number of points along each dimension.
  std::vector<std::string> extents;
};

/// The devices that the student's function meets.
enum class Stage : std::uint8_t {
  one_device,
  /// Two real devices if the machine has them, else two sub-devices. They share no context.
  two_devices,
  /// The case's first buffer holds `MadeUpDevice`s, and its second takes the choice, from 1.
  made_up_machine,
};

struct MadeUpDevice {
  enum class Type : std::uint32_t { cpu, gpu, accelerator };

  /// From 0. A number that is skipped is a platform with no device.
  std::uint32_t platform = 0;
  Type type{};
  std::uint32_t compute_units = 0;
  std::uint32_t megahertz = 0;
  std::uint32_t mebibytes = 0;
  std::uint32_t available = 1;
};

/// Makes an exercise one of C++ host code: its one signature is then a function's, and a case's one
/// launch is a call of that function. docs/host-exercises.md walks through it.
struct HostTask {
  Stage stage = Stage::one_device;
  /// What findings call the arguments of a case's launch.
  std::vector<std::string> arguments{};
  /// The file in kernels/ that a `source` or `program` parameter receives.
  std::string kernel_file{};
  /// The kernels of that file that the answer must launch.
  std::vector<KernelNeeds> kernels{};
  /// The kernel whose time on the device a `cl_ulong&` parameter must receive.
  std::string timed_kernel{};
  /// A header in the definition's folder that supplies parameters of the lab's own types.
  std::string supplier{};
  /// Lines that show a failed case better than its buffers do.
  std::vector<std::string> (*illustrate)(const Trial& trial) = nullptr;
};

}  // namespace gpulab
