#include "workers/recorder/recorder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/record/error_names.hpp"
#include "workers/loader/stack.hpp"

namespace gpulab::host {

Recorder& recorder() {
  // Never destroyed: an answer's static objects are released after ours would be.
  static auto* const instance = new Recorder;
  return *instance;
}

void refuse(cl_int error, std::string title, std::string advice) {
  throw Refusal{error, {Incident::Kind::misuse, std::move(title), std::move(advice)}};
}

void sustain(const std::optional<Objection>& objection) {
  if (objection) {
    refuse(objection->error, objection->title, objection->advice);
  }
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

void Recorder::begin_call() {
  const std::lock_guard lock(mutex_);
  ++call_;
  kept_bytes_ = 0;
  record = {.buffers = std::move(record.buffers)};
  for (BufferFacts& buffer : record.buffers) {
    buffer.copied = false;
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
  note_holdings();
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
