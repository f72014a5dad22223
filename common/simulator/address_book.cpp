#include "simulator/address_book.hpp"

#include <algorithm>

#include "simulator/ir.hpp"

namespace gpulab::simulator {

AddressBook::AddressBook(const oclgrind::Kernel& kernel, const oclgrind::Memory& global_memory,
                         const std::map<std::size_t, BufferState>& buffers) {
  struct Shared {
    const llvm::Value* value;
    oclgrind::TypedValue content;
    Variable variable;
  };
  std::vector<Shared> shared;
  for (auto entry = kernel.values_begin(); entry != kernel.values_end(); ++entry) {
    if (space_of(*entry->first) != Space::private_memory) {
      shared.push_back({entry->first, entry->second, variable_for(*entry->first)});
    }
  }
  // Oclgrind orders them by host address, which changes from run to run.
  std::sort(shared.begin(), shared.end(), [](const Shared& left, const Shared& right) {
    return left.variable.name < right.variable.name;
  });

  for (const auto& [value, content, described] : shared) {
    Variable& variable = variables_.emplace_back(described);
    if (variable.space == Space::local) {
      variable.bytes = content.size;
      local_variables_.emplace_back(value, &variable);
      continue;
    }
    const std::size_t address = content.getPointer();
    variable.bytes = global_memory.getBuffer(address)->size;
    const auto known = buffers.find(address);
    const BufferState state = known == buffers.end() ? BufferState{} : known->second;
    global_.push_back({address, Region(variable, static_cast<uint>(global_.size()),
                                       state.unset ? ByteState::never_written : ByteState::set)});
    global_.back().region.read_only = state.read_only;
    if (!state.bytes.empty()) {
      global_.back().region.bytes = state.bytes;
    }
  }
}

void AddressBook::hand_on(std::map<std::size_t, BufferState>& buffers) {
  // Of two parameters that get one buffer, `find` gives the first all the accesses.
  std::for_each(global_.rbegin(), global_.rend(), [&](Entry& entry) {
    if (const auto known = buffers.find(entry.address); known != buffers.end()) {
      known->second.bytes = std::move(entry.region.bytes);
    }
  });
}

void AddressBook::begin_group(const oclgrind::WorkGroup& group) {
  local_.clear();
  for (const auto& [value, variable] : local_variables_) {
    const auto id = static_cast<uint>(global_.size() + local_.size());
    local_.push_back(
        {group.getLocalMemoryAddress(value), Region(*variable, id, ByteState::never_written)});
  }
  const oclgrind::Size3 size = group.getGroupSize();
  private_.assign(size.x * size.y * size.z, {});
}

void AddressBook::add_private(uint item, const Variable& variable, std::size_t address) {
  private_[item].push_back({address, Region(variable, none, ByteState::never_written)});
}

AddressBook::Place AddressBook::find(const oclgrind::Memory& memory, uint item, std::size_t address,
                                     const Variable* target) {
  const unsigned space = memory.getAddressSpace();
  std::vector<Entry>& entries = space == oclgrind::AddrSpacePrivate ? private_[item]
                                : space == oclgrind::AddrSpaceLocal ? local_
                                                                    : global_;
  // Oclgrind sets its buffers far apart, so a stray address is nearest to the one it came from.
  const std::size_t buffer =
      memory.extractBuffer(address + memory.extractOffset(~std::size_t{0}) / 2);
  for (Entry& entry : entries) {
    if (target != nullptr ? entry.region.variable == target
                          : memory.extractBuffer(entry.address) == buffer) {
      return {&entry.region, static_cast<std::int64_t>(address - entry.address)};
    }
  }
  return {};
}

}  // namespace gpulab::simulator
