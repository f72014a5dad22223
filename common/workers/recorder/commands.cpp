// A command's way through the recorder: into the graph, to the driver, and back to the host.

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

#include "workers/recorder/recorder.hpp"

namespace gpulab::host {
namespace {

std::size_t thread_number() {
  static std::atomic<std::size_t> count;
  thread_local const std::size_t number = count++;
  return number;
}

/// A large vector's pages go back to the system when it is freed.
bool still_holds(const void* memory, const Bytes& bytes) {
  const auto* first = static_cast<const std::uint8_t*>(memory);
  const std::size_t lead =
      reinterpret_cast<std::uintptr_t>(memory) % static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return msync(const_cast<std::uint8_t*>(first - lead), lead + bytes.size(), MS_ASYNC) == 0 &&
         std::equal(bytes.begin(), bytes.end(), first);
}

bool overlap(const void* one, std::size_t one_bytes, const void* other, std::size_t other_bytes) {
  const auto left = reinterpret_cast<std::uintptr_t>(one);
  const auto right = reinterpret_cast<std::uintptr_t>(other);
  return left < right + other_bytes && right < left + one_bytes;
}

}  // namespace

std::vector<std::size_t> Recorder::commands_of(cl_uint count, const cl_event* events,
                                               cl_context context) {
  if ((count == 0) != (events == nullptr)) {
    refuse(CL_INVALID_EVENT_WAIT_LIST, "a wait list and its length disagree",
           count == 0 ? "With a length of 0, the pointer must be null."
                      : "With a null pointer, the length must be 0.");
  }
  std::vector<std::size_t> commands;
  for (cl_event event : std::span(events, count)) {
    const Object& object = find(event, Type::event, context);
    context = object.context;
    if (object.call == call_) {
      commands.push_back(object.number);
    }
  }
  return commands;
}

std::size_t Recorder::append(Command command, Flight flight) {
  if (record.commands.size() == most_commands) {
    throw Refusal{
        CL_OUT_OF_RESOURCES,
        {Incident::Kind::forbidden,
         fmt::format("one call makes more than {} commands and waits", most_commands),
         "The checker cannot follow so many, and each of them takes time on a real device."}};
  }
  command.site = here();
  command.thread = thread_number();
  graph_.add(command);
  record.commands.push_back(std::move(command));
  flights_.push_back(std::move(flight));
  return flights_.size() - 1;
}

void Recorder::note_upload(const void* data, std::size_t bytes) {
  const auto* first = static_cast<const std::uint8_t*>(data);
  crossings_.push_back({Bytes(first, first + bytes), true});
}

void Recorder::take_source(std::size_t command) {
  Flight& write = flights_[command];
  // A read that events put before this write may be what fills its source.
  for (std::size_t earlier = 0; earlier < command; ++earlier) {
    const Flight& read = flights_[earlier];
    if (read.destination != nullptr && graph_.orders(earlier, command) &&
        overlap(read.destination, read.bytes.size(), write.source, write.bytes.size())) {
      land(earlier);
    }
  }
  std::memcpy(write.bytes.data(), write.source, write.bytes.size());
}

void Recorder::claim_destination(std::size_t command) {
  const Flight& read = flights_[command];
  // A write that is sure to end first may have this very memory as its source.
  for (std::size_t earlier = 0; earlier < command; ++earlier) {
    Flight& write = flights_[earlier];
    if (graph_.orders(earlier, command) &&
        overlap(read.destination, read.bytes.size(), write.source, write.bytes.size())) {
      write.source = nullptr;
    }
  }
  const Command& facts = record.commands[command];
  if (facts.kind == Command::Kind::read && !facts.blocking) {
    const std::uint32_t placeholder = placeholder_of(command);
    for (std::size_t at = 0; at + sizeof placeholder <= read.bytes.size();
         at += sizeof placeholder) {
      std::memcpy(static_cast<std::uint8_t*>(read.destination) + at, &placeholder,
                  sizeof placeholder);
    }
  }
}

std::size_t Recorder::enqueue(cl_command_queue queue, Command command, Flight flight, Events events,
                              const Submit& submit) {
  const Object& owner = find(queue, Type::queue);
  command.queue = owner.number;
  command.in_order = (owner.flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  command.device = find(owner.context, Type::context).number;
  command.waits = commands_of(events.count, events.list, owner.context);

  std::vector<cl_event> after(events.list, events.list + events.count);
  for (const Access& access : command.accesses) {
    last_queues_[access.buffer] = queue;
    for (std::size_t earlier = 0; earlier < flights_.size(); ++earlier) {
      cl_event event = flights_[earlier].event;
      if (event != nullptr && !flights_[earlier].landed &&
          conflicts_with(record.commands[earlier], access) &&
          std::find(after.begin(), after.end(), event) == after.end()) {
        after.push_back(event);
      }
    }
  }

  const std::size_t index = append(std::move(command), std::move(flight));
  Flight& flown = flights_[index];
  if (flown.source != nullptr) {
    take_source(index);
  } else if (flown.destination != nullptr) {
    claim_destination(index);
  }
  require_success(submit(flown, static_cast<cl_uint>(after.size()),
                         after.empty() ? nullptr : after.data(), &flown.event));
  driver().clFlush(queue);
  for (const Access& access : record.commands[index].accesses) {
    if (access.writes) {
      filled_buffers.insert(access.buffer);
    }
  }
  Object& event = adopt(flown.event, Type::event, owner.context);
  event.number = index;
  event.flags = owner.flags;
  event.references = events.result != nullptr ? 1 : 0;
  if (events.result != nullptr) {
    *events.result = flown.event;
  }
  if (record.commands[index].blocking) {
    land_awaited();
  }
  return index;
}

void Recorder::add_host_command(Command command) {
  append(std::move(command), {});
  land_awaited();
}

void Recorder::note_flush(std::size_t queue, bool is_explicit) {
  const Flush flush{queue, record.commands.size(), thread_number(), is_explicit};
  // A loop that flushes must not make the record grow.
  for (auto known = record.flushes.rbegin();
       known != record.flushes.rend() && known->commands_before == flush.commands_before; ++known) {
    if (known->queue == queue && known->thread == flush.thread) {
      return;
    }
  }
  record.flushes.push_back(flush);
}

bool Recorder::poll(std::size_t command) {
  if (graph_.is_awaited(command)) {
    return true;
  }
  if (!std::exchange(flights_[command].polled, true)) {
    return false;
  }
  add_host_command({.kind = Command::Kind::wait, .waits = {command}, .polls = true});
  return true;
}

void Recorder::land(std::size_t command) {
  Flight& flight = flights_[command];
  if (flight.event == nullptr || std::exchange(flight.landed, true)) {
    return;
  }
  require_success(driver().clWaitForEvents(1, &flight.event));
  if (flight.destination != nullptr) {
    std::memcpy(flight.destination, flight.bytes.data(), flight.bytes.size());
    crossings_.push_back({flight.bytes, false});
  } else if (flight.source != nullptr && !record.commands[command].blocking &&
             !still_holds(flight.source, flight.bytes)) {
    note(
        {Incident::Kind::early_use,
         "the memory of a non-blocking write changes or is freed before the host has waited for it",
         "The device may fetch those bytes at any time until the write ends. Until then, "
         "do not change or free them.",
         record.commands[command].site});
  }
}

void Recorder::land_awaited() {
  for (std::size_t command = 0; command < flights_.size(); ++command) {
    if (graph_.is_awaited(command)) {
      land(command);
    }
  }
}

}  // namespace gpulab::host
