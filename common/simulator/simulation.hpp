#pragma once

#include <map>
#include <memory>

#include "protocol/messages.hpp"
#include "simulator/address_book.hpp"
#include "simulator/code_map.hpp"
#include "simulator/oclgrind.hpp"

namespace gpulab::simulator {

/// Runs plans on a lowered program.
class Simulation {
 public:
  Simulation(oclgrind::Context& context, oclgrind::Program& program, const Job& job);

  /// Throws if Oclgrind gives up. A run that does not end has a fault that says so.
  Outcome run(const Run& run);

 private:
  struct Entry {
    std::unique_ptr<oclgrind::Kernel> kernel;
    CodeMap map;
  };

  Outcome run_once(const Run& run, bool reversed);
  /// Returns whether the launch ended.
  bool launch(const Run& run, std::size_t step, const std::vector<std::size_t>& addresses,
              bool reversed, std::map<std::size_t, AddressBook::BufferState>& states,
              Outcome& outcome);

  oclgrind::Context& context_;
  std::map<std::string, Entry> kernels_;
};

}  // namespace gpulab::simulator
