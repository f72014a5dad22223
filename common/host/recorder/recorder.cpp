#include "host/recorder/recorder.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

#include "host/record/error_names.hpp"
#include "host/recorder/stack.hpp"

namespace gpulab::host {
namespace {

struct TypeFacts {
  const char* noun;
  cl_int invalid;
};

TypeFacts facts_of(Type type) {
  constexpr std::array<TypeFacts, 6> facts{{{"context", CL_INVALID_CONTEXT},
                                            {"command queue", CL_INVALID_COMMAND_QUEUE},
                                            {"buffer", CL_INVALID_MEM_OBJECT},
                                            {"program", CL_INVALID_PROGRAM},
                                            {"kernel", CL_INVALID_KERNEL},
                                            {"event", CL_INVALID_EVENT}}};
  return facts.at(static_cast<std::size_t>(type));
}

void release_in_driver(void* handle, Type type) {
  switch (type) {
    case Type::context:
      driver().clReleaseContext(static_cast<cl_context>(handle));
      break;
    case Type::queue:
      driver().clReleaseCommandQueue(static_cast<cl_command_queue>(handle));
      break;
    case Type::buffer:
      driver().clReleaseMemObject(static_cast<cl_mem>(handle));
      break;
    case Type::program:
      driver().clReleaseProgram(static_cast<cl_program>(handle));
      break;
    case Type::kernel:
      driver().clReleaseKernel(static_cast<cl_kernel>(handle));
      break;
    case Type::event:
      driver().clReleaseEvent(static_cast<cl_event>(handle));
      break;
  }
}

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

template <class Visit>
void for_each_cell(const void* data, std::size_t bytes, Visit visit) {
  std::uint32_t cell = 0;
  for (std::size_t offset = 0; offset + sizeof cell <= bytes; offset += sizeof cell) {
    std::memcpy(&cell, static_cast<const std::uint8_t*>(data) + offset, sizeof cell);
    visit(cell);
  }
}

/// What the target of a read holds until the host has waited for it. As a float it is a NaN.
std::uint32_t placeholder_of(std::size_t command) {
  return 0x7FDE0000U + static_cast<std::uint32_t>(command);
}

bool conflicts_with(const Command& command, const Access& access) {
  return std::any_of(command.accesses.begin(), command.accesses.end(),
                     [&](const Access& own) { return conflict(own, access); });
}

}  // namespace

Recorder& recorder() {
  // Never destroyed: an answer's static objects are released after ours would be.
  static auto* const instance = new Recorder;
  return *instance;
}

void refuse(cl_int error, std::string title, std::string advice) {
  throw Refusal{error, {Incident::Kind::misuse, std::move(title), std::move(advice)}};
}

void require_success(cl_int error) {
  constexpr std::array not_the_answers{CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY,
                                       CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_DEVICE_NOT_AVAILABLE,
                                       CL_KERNEL_ARG_INFO_NOT_AVAILABLE};
  if (std::find(not_the_answers.begin(), not_the_answers.end(), error) != not_the_answers.end()) {
    throw Refusal{error, {Incident::Kind::breakdown}};
  }
  if (error != CL_SUCCESS) {
    refuse(error, "", advice_on_error(error));
  }
}

cl_int Recorder::serve(const char* function, const std::function<void()>& body) {
  const std::lock_guard lock(mutex_);
  ++calls_seen_;
  try {
    body();
    return CL_SUCCESS;
  } catch (Refusal& refusal) {
    if (refusal.incident.title.empty()) {
      refusal.incident.title = fmt::format("{} fails with {}", function, error_name(refusal.error));
    }
    refusal.incident.site = here();
    note(std::move(refusal.incident));
    return refusal.error;
  }
}

Site Recorder::here() const { return {StackTrace(answer_begin_, answer_end_).offsets()}; }

void Recorder::note(Incident incident) {
  constexpr std::size_t most_incidents = 16;
  if (record.incidents.size() < most_incidents) {
    record.incidents.push_back(std::move(incident));
  }
}

void Recorder::set_stage(const Setup& setup, const std::vector<cl_device_id>& devices) {
  setup_ = setup;
  devices_ = devices;
}

void Recorder::set_answer(std::uintptr_t begin, std::uintptr_t end) {
  answer_begin_ = begin;
  answer_end_ = end;
}

std::vector<cl_device_id> Recorder::make_up(const std::vector<MadeUpDevice>& devices) {
  return machine.replace(devices);
}

std::size_t Recorder::number_of(cl_device_id device) const {
  const auto found = std::find(devices_.begin(), devices_.end(), device);
  return found == devices_.end() ? 0 : static_cast<std::size_t>(found - devices_.begin());
}

Object& Recorder::adopt(void* handle, Type type, cl_context context) {
  return objects_[handle] = {.type = type, .context = context, .site = here(), .call = call_};
}

Object& Recorder::find(void* handle, Type type, cl_context context) {
  const auto [noun, invalid] = facts_of(type);
  const auto found = objects_.find(handle);
  if (found == objects_.end() || found->second.type != type) {
    refuse(invalid, fmt::format("this call is given an empty or invalid {}", noun),
           type == Type::event
               ? "An event is empty until a command has been enqueued with its "
                 "address. A wait list copies the event, so make the list afterwards."
               : "An object that was only declared holds nothing. Construct it "
                 "with its arguments first.");
  }
  if (found->second.references <= 0 && type != Type::context && type != Type::program) {
    refuse(invalid, fmt::format("this call uses a {} that has been released", noun),
           "Keep the object until the last call that needs it. setArg does not keep a buffer "
           "alive, and two owners of one handle need a retain.");
  }
  if (context != nullptr && found->second.context != context) {
    refuse(CL_INVALID_CONTEXT, fmt::format("this call uses another context's {}", noun),
           "Buffers, programs, kernels and events belong to the context in which they were made.");
  }
  return found->second;
}

bool Recorder::is_buffer(void* handle) const {
  const auto found = objects_.find(handle);
  return found != objects_.end() && found->second.type == Type::buffer;
}

void Recorder::count_reference(void* handle, Type type, int change) {
  Object& object = find(handle, type);
  if (object.references + change < (object.call == 0 ? 1 : 0)) {
    refuse(facts_of(type).invalid,
           fmt::format("a {} is released once too often", facts_of(type).noun),
           "Release only what you made or retained. The C++ classes release what they hold.");
  }
  object.references += change;
}

std::vector<std::size_t> Recorder::commands_of(cl_uint count, const cl_event* events,
                                               cl_context context) {
  if ((count == 0) != (events == nullptr)) {
    refuse(CL_INVALID_EVENT_WAIT_LIST, "a wait list and its length disagree",
           "An empty list is a length of 0 with a null pointer.");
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
    throw Refusal{CL_OUT_OF_RESOURCES,
                  {Incident::Kind::forbidden,
                   fmt::format("one call makes more than {} commands and waits", most_commands),
                   "Each costs microseconds. Move and launch whole arrays, not single values."}};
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

void Recorder::check_outputs(std::span<const std::uint32_t> cells) {
  std::unordered_set<std::uint32_t> uploaded;
  std::unordered_set<std::uint32_t> produced;
  for (const Crossing& crossing : crossings_) {
    for_each_cell(crossing.bytes.data(), crossing.bytes.size(), [&](std::uint32_t cell) {
      (crossing.to_device || uploaded.contains(cell) ? uploaded : produced).insert(cell);
    });
  }
  record.output_cells = cells.size();
  std::optional<std::size_t> used_early;
  for (const std::uint32_t cell : cells) {
    const std::size_t command = cell - placeholder_of(0);
    if (produced.contains(cell)) {
      ++record.produced_cells;
    } else if (command < flights_.size() && flights_[command].landed && !uploaded.contains(cell)) {
      used_early = used_early.value_or(command);
    }
  }
  if (used_early) {
    note({Incident::Kind::early_use,
          "the memory of a non-blocking read is used before the host has waited for it",
          "The call returns at once, and the bytes come later. Wait for its event before you use "
          "them, or read straight into their final place.",
          record.commands[*used_early].site});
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

bool Recorder::poll(std::size_t command) {
  if (graph_.is_awaited(command)) {
    return true;
  }
  if (!std::exchange(flights_[command].polled, true)) {
    return false;
  }
  add_host_command({.kind = Command::Kind::wait, .waits = {command}});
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
    note({Incident::Kind::early_use,
          "the memory of a non-blocking write changes before the host has waited for it",
          "The device may fetch those bytes at any time until the write ends. Leave them alone "
          "and alive until then, or write straight from the input.",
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

void Recorder::begin_call() {
  const std::lock_guard lock(mutex_);
  ++call_;
  record = {.buffers = std::move(record.buffers)};
  for (BufferFacts& buffer : record.buffers) {
    buffer.copied = false;
  }
}

void Recorder::check_guards() {
  for (const auto& [handle, state] : buffers) {
    const std::size_t number = objects_.at(handle).number;
    const auto queue = last_queues_.find(number);
    Bytes guard(guard_bytes);
    if (!state.guarded || queue == last_queues_.end() ||
        driver().clEnqueueReadBuffer(queue->second, handle, CL_TRUE, state.bytes, guard.size(),
                                     guard.data(), 0, nullptr, nullptr) != CL_SUCCESS ||
        guard == Bytes(guard_bytes, rubbish_for(number))) {
      continue;
    }
    const auto writer =
        std::find_if(record.commands.begin(), record.commands.end(), [&](const Command& command) {
          return command.kind == Command::Kind::launch &&
                 conflicts_with(command, {number, 0, state.bytes, false});
        });
    note({Incident::Kind::overrun,
          fmt::format("a kernel writes beyond the end of a buffer of {} bytes", state.bytes),
          "A launch that is rounded up to whole groups needs a guard in the kernel.",
          writer == record.commands.end() ? record.buffers[number].site : writer->site});
  }
}

void Recorder::release_unheld() {
  // Each type goes before those that it was made from.
  for (const Type type :
       {Type::event, Type::kernel, Type::program, Type::buffer, Type::queue, Type::context}) {
    // A context or a program may be reached again through what was made from it.
    const auto is_needed = [&](void* handle) {
      return std::any_of(objects_.begin(), objects_.end(), [&](const auto& entry) {
        return type == Type::context ? entry.first != handle && entry.second.context == handle
                                     : type == Type::program && entry.second.type == Type::kernel;
      });
    };
    for (auto entry = objects_.begin(); entry != objects_.end();) {
      auto& [handle, object] = *entry;
      if (object.type != type || object.references > 0 || is_needed(handle)) {
        ++entry;
        continue;
      }
      release_in_driver(handle, type);
      buffers.erase(static_cast<cl_mem>(handle));
      kernels.erase(static_cast<cl_kernel>(handle));
      binaries.erase(static_cast<cl_program>(handle));
      entry = objects_.erase(entry);
    }
  }
}

Record Recorder::end_call(std::span<const std::uint32_t> output_cells) {
  const std::lock_guard lock(mutex_);
  for (std::size_t index = 0; index < flights_.size(); ++index) {
    Command& command = record.commands[index];
    if (cl_event event = flights_[index].event) {
      driver().clWaitForEvents(1, &event);
      driver().clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof command.start,
                                       &command.start, nullptr);
      driver().clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof command.end,
                                       &command.end, nullptr);
    }
  }
  check_guards();
  check_outputs(output_cells);

  release_unheld();
  for (const auto& [handle, object] : objects_) {
    if (object.call != 0 && object.references > 0) {
      record.holdings.push_back({facts_of(object.type).noun, object.site, object.call});
    }
  }
  // A mapping that stays open keeps its memory, and has no command in the next call's record.
  for (Mapping& mapping : mappings) {
    mapping.command = most_commands;
  }
  std::erase_if(mappings,
                [&](const Mapping& mapping) { return !buffers.contains(mapping.buffer); });
  if (mappings.empty()) {
    mapped_memory.clear();
  }
  graph_ = Graph();
  flights_.clear();
  last_queues_.clear();
  crossings_.clear();
  return record;
}

}  // namespace gpulab::host
