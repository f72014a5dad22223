#include "simulator/monitor.hpp"

#include <llvm/IR/Instruction.h>

#include <algorithm>
#include <cstring>

#include "text/text.hpp"

namespace gpulab::simulator {
namespace {

class LiveOperands final : public OperandReader {
 public:
  LiveOperands(const oclgrind::WorkItem& item, const llvm::Instruction& instruction)
      : item_(item), instruction_(instruction) {}

  [[nodiscard]] std::uint64_t value(uint operand, uint lane) const override {
    const oclgrind::TypedValue found = item_.getOperand(instruction_.getOperand(operand));
    return found.getUInt(lane < found.num ? lane : 0);
  }

 private:
  const oclgrind::WorkItem& item_;
  const llvm::Instruction& instruction_;
};

}  // namespace

Monitor::Monitor(oclgrind::Context& context, const CodeMap& map, AddressBook& addresses,
                 LaunchAnalysis& analysis, bool reversed)
    : Plugin(&context),
      context_(context),
      map_(map),
      addresses_(addresses),
      analysis_(analysis),
      reversed_(reversed) {
  context.registerPlugin(this);
}

void Monitor::kernelBegin(const oclgrind::KernelInvocation* invocation) {
  // Oclgrind's own debugger plugin switches work-items in the same way.
  invocation_ = const_cast<oclgrind::KernelInvocation*>(invocation);
}

void Monitor::workGroupBegin(const WorkGroup* group) {
  const oclgrind::Size3 id = group->getGroupID();
  const oclgrind::Size3 size = group->getGroupSize();
  items_.clear();
  for (std::size_t index = 0; index < size.x * size.y * size.z; ++index) {
    items_.push_back(group->getWorkItem({index, size}));
  }
  current_item_ = 0;
  waiting_copies_.clear();
  addresses_.begin_group(*group);
  analysis_.begin_group({id.x, id.y, id.z});
}

void Monitor::workGroupBarrier(const WorkGroup* /*group*/, uint32_t flags) {
  analysis_.barrier((flags & CLK_LOCAL_MEM_FENCE) != 0, (flags & CLK_GLOBAL_MEM_FENCE) != 0);
}

void Monitor::workGroupComplete(const WorkGroup* /*group*/) {
  analysis_.end_group();
  ++completed_groups_;
}

uint Monitor::begin_instruction(const WorkItem& item, const llvm::Instruction* instruction) {
  if (current_site_ == none) {
    if (items_[current_item_] != &item) {
      current_item_ =
          static_cast<uint>(std::find(items_.begin(), items_.end(), &item) - items_.begin());
    }
    current_site_ = map_.site_of.lookup(instruction);
    analysis_.begin_instruction(current_item_, current_site_);
  }
  return current_site_;
}

void Monitor::instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                                  const oclgrind::TypedValue& result) {
  const uint index = begin_instruction(*item, instruction);
  const Site& site = map_.code.sites[index];
  current_site_ = none;
  if (site.operation == Operation::allocate) {
    addresses_.add_private(current_item_, map_.code.private_variables[site.variable],
                           result.getPointer());
  } else if (site.operation == Operation::async_copy && current_item_ == 0) {
    const LiveOperands arguments(*item, *instruction);
    waiting_copies_.push_back({index, arguments.value(1, 0), arguments.value(2, 0)});
  }
  if (reversed_ && site.operation >= Operation::global_id) {
    reverse_id(site.operation, static_cast<unsigned>(LiveOperands(*item, *instruction).value(0, 0)),
               result);
  }
  // A stray read leaves whatever the simulator's own heap held, which would differ between runs.
  if (strayed_ && result.data != nullptr) {
    std::memset(result.data, 0, std::size_t{result.size} * result.num);
  }
  strayed_ = false;
  misaligned_ = false;

  if (!analysis_.end_instruction(current_item_, index, LiveOperands(*item, *instruction))) {
    halted_ = true;
    throw oclgrind::FatalError("the instruction budget is spent", __FILE__, __LINE__);
  }
  if (site.yields) {
    take_turns();
  }
}

void Monitor::reverse_id(Operation query, unsigned axis, oclgrind::TypedValue id) const {
  if (axis < 3) {
    const std::size_t end =
        query == Operation::local_id ? invocation_->getLocalSize()[axis]
        : query == Operation::group_id
            ? invocation_->getNumGroups()[axis]
            : invocation_->getGlobalSize()[axis] + 2 * invocation_->getGlobalOffset()[axis];
    id.setUInt(end - 1 - id.getUInt());
  }
}

// Left alone, Oclgrind runs each work-item up to its next barrier before it starts another. Taking
// turns around every store is close to a GPU's lock step, so a racy kernel is marked on the output
// that a GPU would most likely give.
void Monitor::take_turns() {
  const auto count = static_cast<uint>(items_.size());
  for (uint distance = 1; distance < count; ++distance) {
    const uint next = (current_item_ + distance) % count;
    if (items_[next]->getState() == WorkItem::READY) {
      const oclgrind::Size3 id = items_[next]->getGlobalID();
      const oclgrind::Size3 offset = invocation_->getGlobalOffset();
      invocation_->switchWorkItem({id.x - offset.x, id.y - offset.y, id.z - offset.z});
      current_item_ = next;
      return;
    }
  }
}

void Monitor::touch(const Memory& memory, const WorkItem* item, Action action, size_t address,
                    size_t size, const uint8_t* data) {
  const uint site =
      item == nullptr ? copy_.site : begin_instruction(*item, item->getCurrentInstruction());
  const uint who = item == nullptr ? none : current_item_;
  const uint known = map_.code.sites[site].variable;
  const auto [region, offset] = addresses_.find(
      memory, who, address, known == none ? nullptr : &map_.code.private_variables[known]);

  if (region == nullptr && memory.isAddressValid(address, size)) {
    return;  // The initial values of a private array, which Oclgrind keeps by itself.
  }
  if (region == nullptr || offset < 0 ||
      static_cast<std::size_t>(offset) + size > region->bytes.size()) {
    strayed_ = item != nullptr;
    analysis_.stray_access(Fault::Kind::out_of_bounds,
                           region == nullptr ? Variable{} : *region->variable,
                           offset < 0 || region == nullptr
                               ? offset
                               : std::max(offset, static_cast<std::int64_t>(region->bytes.size())),
                           action, who, site);
    return;
  }
  if (misaligned_) {
    analysis_.stray_access(Fault::Kind::misaligned, *region->variable, offset, action, who, site);
  }

  const auto start = static_cast<uint>(offset);
  const bool changes_nothing = data != nullptr &&
                               region->bytes[start] != ByteState::never_written &&
                               std::memcmp(memory.getPointer(address), data, size) == 0;
  analysis_.access({region, start, static_cast<uint>(size), action, site, who}, changes_nothing);
}

void Monitor::memoryLoad(const Memory* memory, const WorkItem* item, size_t address, size_t size) {
  touch(*memory, item, Action::read, address, size);
}

void Monitor::memoryLoad(const Memory* memory, const WorkGroup* /*group*/, size_t address,
                         size_t size) {
  const auto next = std::find_if(
      waiting_copies_.begin(), waiting_copies_.end(),
      [&](const Copy& copy) { return copy.source == address && copy.elements_left > 0; });
  if (copy_.elements_left == 0 && next != waiting_copies_.end()) {
    copy_ = *next;
    waiting_copies_.erase(next);
  }
  copy_.elements_left -= copy_.elements_left > 0 ? 1 : 0;
  touch(*memory, nullptr, Action::read, address, size);
}

void Monitor::memoryStore(const Memory* memory, const WorkItem* item, size_t address, size_t size,
                          const uint8_t* data) {
  touch(*memory, item, Action::write, address, size, data);
}

void Monitor::memoryStore(const Memory* memory, const WorkGroup* /*group*/, size_t address,
                          size_t size, const uint8_t* data) {
  touch(*memory, nullptr, Action::write, address, size, data);
}

void Monitor::memoryAtomicLoad(const Memory* memory, const WorkItem* item,
                               oclgrind::AtomicOp /*operation*/, size_t address, size_t size) {
  touch(*memory, item, Action::atomic, address, size);
}

// Oclgrind's other messages are either found again here, with names, or are false reports.
void Monitor::log(oclgrind::MessageType /*type*/, const char* message) {
  if (contains(message, "FATAL ERROR")) {
    fatal_error_ = message;
  } else if (contains(message, "not aligned") || contains(message, "Unaligned address")) {
    misaligned_ = true;
  } else if (contains(message, "divergence detected (async copy)")) {
    // It shows either while a work-item makes the call, or at the wait.
    const WorkItem* item = invocation_->getCurrentWorkItem();
    analysis_.divergent_copy(item != nullptr ? map_.site_of.lookup(item->getCurrentInstruction())
                                             : copy_.site);
  }
}

}  // namespace gpulab::simulator
