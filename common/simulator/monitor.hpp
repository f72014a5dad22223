#pragma once

#include <string>

#include "simulator/address_book.hpp"
#include "simulator/analysis/launch_analysis.hpp"
#include "simulator/code_map.hpp"
#include "simulator/oclgrind.hpp"

namespace gpulab::simulator {

/// The Oclgrind plugin: it watches one launch, and passes what happens on to the analysis.
class Monitor final : public oclgrind::Plugin {
 public:
  /// With `reversed`, the work-items get their ids last to first.
  Monitor(oclgrind::Context& context, const CodeMap& map, AddressBook& addresses,
          LaunchAnalysis& analysis, bool reversed);
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor() override { context_.unregisterPlugin(this); }

  /// Whether the instruction budget ended the launch.
  [[nodiscard]] bool halted() const { return halted_; }
  [[nodiscard]] std::size_t completed_groups() const { return completed_groups_; }
  /// What Oclgrind said if it gave up.
  [[nodiscard]] const std::string& fatal_error() const { return fatal_error_; }

 private:
  using WorkItem = oclgrind::WorkItem;
  using WorkGroup = oclgrind::WorkGroup;
  using Memory = oclgrind::Memory;

  [[nodiscard]] bool isThreadSafe() const override { return false; }
  void kernelBegin(const oclgrind::KernelInvocation* invocation) override;
  void workGroupBegin(const WorkGroup* group) override;
  void workGroupBarrier(const WorkGroup* group, uint32_t flags) override;
  void workGroupComplete(const WorkGroup* group) override;
  void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                           const oclgrind::TypedValue& result) override;
  void memoryLoad(const Memory* memory, const WorkItem* item, size_t address, size_t size) override;
  void memoryLoad(const Memory* memory, const WorkGroup* group, size_t address,
                  size_t size) override;
  void memoryStore(const Memory* memory, const WorkItem* item, size_t address, size_t size,
                   const uint8_t* data) override;
  void memoryStore(const Memory* memory, const WorkGroup* group, size_t address, size_t size,
                   const uint8_t* data) override;
  void memoryAtomicLoad(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp operation,
                        size_t address, size_t size) override;
  void log(oclgrind::MessageType type, const char* message) override;

  void touch(const Memory& memory, const WorkItem* item, Action action, size_t address, size_t size,
             const uint8_t* data = nullptr);
  uint begin_instruction(const WorkItem& item, const llvm::Instruction* instruction);
  void take_turns();
  void reverse_id(Operation query, unsigned axis, oclgrind::TypedValue id) const;

  oclgrind::Context& context_;
  const CodeMap& map_;
  AddressBook& addresses_;
  LaunchAnalysis& analysis_;
  bool reversed_;
  oclgrind::KernelInvocation* invocation_ = nullptr;

  std::vector<const WorkItem*> items_;
  uint current_item_ = 0;
  /// The instruction that is running, once an access has announced it.
  uint current_site_ = none;
  /// Oclgrind makes a copy only at its wait, and does not say which one it is making.
  struct Copy {
    uint site = 0;
    std::size_t source = 0;
    std::size_t elements_left = 0;
  };
  std::vector<Copy> waiting_copies_;
  Copy copy_;
  bool strayed_ = false;
  bool misaligned_ = false;
  bool halted_ = false;
  std::size_t completed_groups_ = 0;
  std::string fatal_error_;
};

}  // namespace gpulab::simulator
