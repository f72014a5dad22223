#include <fmt/core.h>

#include <array>
#include <cstring>

#include "exercise/exercise.hpp"

namespace gpulab::labs::host_devices {

using Type = MadeUpDevice::Type;
using Machine = std::vector<MadeUpDevice>;

constexpr uint columns = sizeof(MadeUpDevice) / sizeof(uint);

/// Each of the first few sets one trap. The rest are drawn, with few values so that ties occur.
Machine machine_for(const Case& shape, Random& random) {
  const std::array<Machine, 7> traps{{
      {{0, Type::cpu, 8, 3000, 16384}},
      {{0, Type::cpu, 64, 3500, 65536}, {0, Type::gpu, 6, 1100, 2048}},
      {{0, Type::cpu, 8, 3000, 16384},
       {2, Type::gpu, 24, 1200, 4096},
       {3, Type::gpu, 20, 1900, 8192}},
      {{0, Type::gpu, 80, 1700, 24576, 0},
       {0, Type::gpu, 40, 1500, 4096},
       {1, Type::gpu, 10, 900, 6144}},
      {{0, Type::gpu, 40, 1500, 2048}, {1, Type::cpu, 4, 2000, 4096}},
      {{0, Type::cpu, 4, 2000, 8192}, {1, Type::accelerator, 60, 1000, 8192}},
      {{0, Type::gpu, 20, 1500, 8192}, {1, Type::gpu, 30, 1000, 8192}},
  }};
  if (shape.n <= traps.size()) {
    return traps.at(shape.n - 1);
  }
  Machine machine(shape.n);
  uint platform = 0;
  for (MadeUpDevice& device : machine) {
    device.platform = platform += random.between(0, 4) / 2;
    device.type = static_cast<Type>(random.between(0, 2));
    device.compute_units = 8 * random.between(1, 4);
    device.megahertz = 600 * random.between(1, 4);
    device.mebibytes = 2048 * random.between(1, 6);
    device.available = random.between(0, 3) == 0 ? 0 : 1;
  }
  return machine;
}

void prepare(Trial& trial) {
  const Machine machine = machine_for(trial.shape(), trial.random());
  const uint least_mebibytes = trial.shape().parameter;
  const auto rank = [&](uint number) {
    const MadeUpDevice& device = machine[number - 1];
    return std::pair{device.type == Type::gpu, device.compute_units * device.megahertz};
  };
  uint best = 0;
  for (uint number = 1; number <= machine.size(); ++number) {
    const MadeUpDevice& device = machine[number - 1];
    if (device.available != 0 && device.mebibytes >= least_mebibytes &&
        (best == 0 || rank(number) > rank(best))) {
      best = number;
    }
  }

  std::vector<uint> table(machine.size() * columns);
  std::memcpy(table.data(), machine.data(), table.size() * sizeof(uint));
  const BufferId devices = trial.input(table, {columns});
  const BufferId chosen = trial.output<uint>(1);
  trial.call({least_mebibytes, devices, chosen});
  trial.expect(chosen, std::vector{best});
}

std::vector<std::string> illustrate(const Trial& trial) {
  constexpr std::array types{"CPU", "GPU", "accelerator"};
  const Bytes& table = trial.plan().buffers.front().bytes;
  std::vector<std::string> lines{"device  platform  type         units   MHz     MiB  available"};
  for (std::size_t row = 0; row < table.size() / sizeof(MadeUpDevice); ++row) {
    const auto cell = [&](uint column) {
      return static_cast<uint>(value_at(table, Element::u32, row * columns + column));
    };
    lines.push_back(fmt::format("{:>6}  {:>8}  {:<11}  {:>5}  {:>4}  {:>6}  {}", row + 1, cell(0),
                                types.at(cell(1)), cell(2), cell(3), cell(4),
                                cell(5) != 0 ? "yes" : "no"));
  }
  return lines;
}

std::vector<CaseGroup> cases(Random& /*random*/) {
  const auto machine = [](uint number, uint least) {
    return Case{.n = number, .parameter = least};
  };
  return {
      {"one platform", {machine(1, 1024), machine(2, 1024)}},
      {"several platforms", {machine(1, 0), machine(3, 1024), machine(6, 1024), machine(7, 1024)}},
      {"unfit devices", {machine(4, 4096), machine(4, 6144), machine(5, 4096), machine(5, 4097)}},
      {"large machines",
       {machine(3, 8192), machine(6, 0), machine(2, 4096), machine(8, 2048), machine(9, 4096),
        machine(10, 6144), machine(11, 8192), machine(12, 0)}},
  };
}

Exercise define() {
  return {
      .step = 1,
      .title = "Choose the best device of all platforms",
      .kernels = {"void host_devices(cl_uint least_mebibytes, cl::Device& chosen)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 3, .parameter = 1024},
      .hints =
          {"You need two nested loops: over the platforms, and over the devices of each platform.",
           "Skip each device that is not available or has too little memory. Compare each other "
           "device with the best one so far: first by type, and by speed only if both or neither "
           "are GPUs.",
           "4096 MiB in bytes does not fit in 32 bits. Convert least_mebibytes to cl_ulong before "
           "you multiply."},
      .host = HostTask{.stage = Stage::made_up_machine,
                       .arguments = {"least_mebibytes", "machine", "chosen"},
                       .illustrate = illustrate},
  };
}

}  // namespace gpulab::labs::host_devices
