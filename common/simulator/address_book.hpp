#pragma once

#include <deque>
#include <map>
#include <vector>

#include "simulator/analysis/region.hpp"
#include "simulator/oclgrind.hpp"

namespace gpulab::simulator {

/// Turns Oclgrind's addresses into the student's arrays and offsets, for one launch.
class AddressBook {
 public:
  struct Place {
    /// Null if the address is near no array.
    Region* region = nullptr;
    std::int64_t offset = 0;
  };

  /// `buffers` maps the address of each of the plan's buffers to how this launch finds it.
  struct BufferState {
    bool read_only = false;
    bool unset = false;
    /// If not empty, the state of each byte, as an earlier launch left it.
    std::vector<ByteState> bytes{};
  };
  AddressBook(const oclgrind::Kernel& kernel, const oclgrind::Memory& global_memory,
              const std::map<std::size_t, BufferState>& buffers);

  /// Notes which bytes of its buffers the launch has left unset, for the next.
  void hand_on(std::map<std::size_t, BufferState>& buffers);

  void begin_group(const oclgrind::WorkGroup& group);
  void add_private(uint item, const Variable& variable, std::size_t address);
  /// `target` is the private array that the instruction is known to index, if any.
  Place find(const oclgrind::Memory& memory, uint item, std::size_t address,
             const Variable* target);

 private:
  struct Entry {
    std::size_t address = 0;
    Region region;
  };

  std::deque<Variable> variables_;
  std::vector<std::pair<const llvm::Value*, const Variable*>> local_variables_;
  std::vector<Entry> global_;
  std::vector<Entry> local_;
  std::vector<std::vector<Entry>> private_;
};

}  // namespace gpulab::simulator
