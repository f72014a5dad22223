#include "simulator/simulation.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "simulator/monitor.hpp"

namespace gpulab::simulator {
namespace {

oclgrind::Size3 to_size3(const Triple& size) { return {size[0], size[1], size[2]}; }

void set_argument(oclgrind::Kernel& kernel, unsigned position, const Argument& argument,
                  const std::vector<std::size_t>& addresses) {
  if (argument.kind == Argument::Kind::local) {
    kernel.setArgument(position, {static_cast<unsigned>(argument.local_bytes), 1, nullptr});
    return;
  }
  Bytes bytes = argument.kind == Argument::Kind::buffer
                    ? to_bytes(&addresses[argument.buffer], sizeof(std::size_t))
                    : argument.value;
  kernel.setArgument(position, {static_cast<unsigned>(bytes.size()), 1, bytes.data()});
}

}  // namespace

Simulation::Simulation(oclgrind::Context& context, oclgrind::Program& program, const Job& job)
    : context_(context) {
  for (const KernelInfo& wanted : job.kernels) {
    std::unique_ptr<oclgrind::Kernel> kernel(program.createKernel(wanted.name));
    if (!kernel) {
      throw std::runtime_error("Oclgrind cannot interpret something in " + wanted.name);
    }
    CodeMap map = map_code(*kernel->getFunction());
    kernels_[wanted.name] = {std::move(kernel), std::move(map)};
  }
}

Outcome Simulation::run(const Run& run) {
  Outcome outcome = run_once(run, false);
  if (outcome.ordering_line != 0 && outcome.faults.empty()) {
    Outcome reversed = run_once({run.plan}, true);
    if (!did_not_end(reversed) && reversed.buffers != outcome.buffers) {
      outcome.buffers_in_reverse = std::move(reversed.buffers);
    }
  }
  return outcome;
}

Outcome Simulation::run_once(const Run& run, bool reversed) {
  const Plan& plan = run.plan;
  oclgrind::Memory& memory = *context_.getGlobalMemory();
  std::vector<std::size_t> addresses;
  addresses.reserve(plan.buffers.size());
  for (const Buffer& buffer : plan.buffers) {
    addresses.push_back(memory.allocateBuffer(buffer.bytes.size(), 0, buffer.bytes.data()));
  }
  const auto content = [&](std::size_t buffer) {
    return to_bytes(memory.getPointer(addresses[buffer]), plan.buffers[buffer].bytes.size());
  };

  Outcome outcome;
  std::map<std::size_t, AddressBook::BufferState> states;
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    const std::vector<Argument>& arguments = plan.steps[step].arguments;
    if (plan.steps[step].kind == Step::Kind::exclusive_scan) {
      const std::size_t target = arguments[1].buffer;
      const Bytes sums =
          exclusive_scan_bytes(content(arguments[0].buffer), plan.buffers[target].bytes.size());
      std::memcpy(memory.getPointer(addresses[target]), sums.data(), sums.size());
    } else if (!launch(run, step, addresses, reversed, states, outcome)) {
      break;
    }
  }

  for (std::size_t buffer = 0; buffer < plan.buffers.size(); ++buffer) {
    Bytes bytes = content(buffer);
    outcome.buffers.push_back(bytes == plan.buffers[buffer].bytes ? Bytes{} : std::move(bytes));
    memory.deallocateBuffer(addresses[buffer]);
  }
  return outcome;
}

bool Simulation::launch(const Run& run, std::size_t step, const std::vector<std::size_t>& addresses,
                        bool reversed, std::map<std::size_t, AddressBook::BufferState>& states,
                        Outcome& outcome) {
  const Step& launch = run.plan.steps[step];
  const auto& [kernel, map] = kernels_.at(launch.kernel);
  for (unsigned position = 0; position < launch.arguments.size(); ++position) {
    set_argument(*kernel, position, launch.arguments[position], addresses);
  }
  // What an earlier launch left unwritten is that launch's fault, and shows as a wrong output.
  for (std::size_t index = 0; index < addresses.size(); ++index) {
    const Buffer& buffer = run.plan.buffers[index];
    AddressBook::BufferState& state = states[addresses[index]];
    state.read_only = buffer.read_only;
    state.unset = buffer.poisoned && first_step_using(run.plan, {index}) == step;
  }

  AddressBook book(*kernel, *context_.getGlobalMemory(), states);
  LaunchAnalysis analysis(map.code, run, step, outcome);
  Monitor monitor(context_, map, book, analysis, reversed);
  const Range& range = launch.range;
  oclgrind::KernelInvocation::run(&context_, kernel.get(), range.dimensions, to_size3(range.offset),
                                  to_size3(range.global), to_size3(range.local));
  analysis.finish();
  // Nothing is expected of a student's own scratch, so there the read is the only sign.
  if (run.plan.from_launch_code) {
    book.hand_on(states);
  }

  // After a fatal error Oclgrind returns as if all were well.
  if (!monitor.halted() &&
      monitor.completed_groups() != volume(range.global) / volume(range.local)) {
    throw std::runtime_error("Oclgrind stopped in mid-launch: " + monitor.fatal_error());
  }
  return !monitor.halted();
}

}  // namespace gpulab::simulator
