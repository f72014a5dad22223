// A command's way: to the driver, to its end, and into the journal.

#include <atomic>

#include "workers/sanitizer/sanitizer.hpp"

namespace gpulab::sanitize {
namespace {

std::size_t thread_number() {
  static std::atomic<std::size_t> count;
  thread_local const std::size_t number = count++;
  return number;
}

bool may_change_host_memory(host::Command::Kind kind) {
  return kind == host::Command::Kind::read || kind == host::Command::Kind::map ||
         kind == host::Command::Kind::unmap;
}

}  // namespace

Gates Sanitizer::gates_before(const Order& order) const {
  Gates gates;
  if (const QueueState* queue = state_of<QueueState>(order.queue)) {
    gates = queue->gates;
  }
  for (cl_event event : std::span(order.list, order.list == nullptr ? 0 : order.count)) {
    if (const EventState* awaited = state_of<EventState>(event)) {
      gates.insert(awaited->gates.begin(), awaited->gates.end());
    }
  }
  std::erase_if(gates, [&](std::size_t gate) { return !closed_gates.contains(gate); });
  return gates;
}

std::vector<std::size_t> Sanitizer::commands_of(cl_uint count, const cl_event* events) const {
  std::vector<std::size_t> commands;
  for (cl_event event : std::span(events, events == nullptr ? 0 : count)) {
    if (const EventState* state = state_of<EventState>(event); state && state->command) {
      commands.push_back(*state->command);
    }
  }
  return commands;
}

std::size_t Sanitizer::tell(host::Command command) {
  if (!command.is_queued()) {
    pending_writes.settle();
  }
  command.site = journal.here();
  command.thread = thread_number();
  journal.tell(command);
  return command_count_++;
}

void Sanitizer::note_flush(const Object& queue, bool is_explicit) {
  journal.tell(host::Flush{queue.number, command_count_, thread_number(), is_explicit});
}

void Sanitizer::finish_freed_commands() {
  std::erase_if(held_, [&](const std::pair<cl_event, Gates>& command) {
    if (std::ranges::any_of(command.second,
                            [&](std::size_t gate) { return closed_gates.contains(gate); })) {
      return false;
    }
    wait_and_release(command.first);
    return true;
  });
}

cl_int Sanitizer::enqueue(const char* function, const Order& order, host::Command command,
                          const Submit& submit, const EventState& event) {
  cl_event awaited = nullptr;
  const cl_int code = serve(function, [&] {
    finish_freed_commands();
    const Gates gates = gates_before(order);
    command.waits = commands_of(order.count, order.list);
    if (command.blocking || shares_host_memory || may_change_host_memory(command.kind)) {
      pending_writes.settle();
    }
    cl_event own = nullptr;
    submit(command, &own);

    Object* queue = find<QueueState>(order.queue);
    if (queue != nullptr) {
      auto& state = std::get<QueueState>(queue->state);
      state.gates = gates;
      command.queue = queue->number;
      command.in_order = state.in_order;
    }
    if (!gates.empty()) {
      // Whatever sets the user event may order the command, unseen.
      command.accesses.clear();
    }
    EventState facts = event;
    facts.command = tell(command);
    facts.gates = gates;
    if (order.result != nullptr) {
      driver().clRetainEvent(own);
      adopt(own, queue == nullptr ? nullptr : queue->context, facts);
      *order.result = own;
    }
    if (gates.empty()) {
      const cl_int ending = wait_and_release(own);
      require_success(command.blocking ? ending : CL_SUCCESS);
      return;
    }
    held_.emplace_back(own, gates);
    if (command.blocking) {
      driver().clRetainEvent(awaited = own);
    }
  });
  if (awaited == nullptr) {
    return code;
  }
  // Outside the lock, since another thread must set the user event.
  return wait_and_release(awaited);
}

}  // namespace gpulab::sanitize
