// What the recorder looks for in memory, once the answer has returned.

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "workers/recorder/recorder.hpp"

namespace gpulab::host {
namespace {

template <class Visit>
void for_each_cell(const void* data, std::size_t bytes, Visit visit) {
  std::uint32_t cell = 0;
  for (std::size_t offset = 0; offset + sizeof cell <= bytes; offset += sizeof cell) {
    std::memcpy(&cell, static_cast<const std::uint8_t*>(data) + offset, sizeof cell);
    visit(cell);
  }
}

}  // namespace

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
          "The call returns immediately, and the bytes come later. Wait for its event before you "
          "use them, or read straight into their final place.",
          record.commands[*used_early].site});
  }
}

void Recorder::check_guards() {
  for (const auto& [handle, state] : buffers) {
    const std::size_t number = objects_.at(handle).number;
    const auto queue = last_queues_.find(number);
    Bytes guard(guard_bytes);
    if (state.is_sub_buffer || queue == last_queues_.end() ||
        driver().clEnqueueReadBuffer(queue->second, handle, CL_TRUE, state.bytes, guard.size(),
                                     guard.data(), 0, nullptr, nullptr) != CL_SUCCESS ||
        guard == Bytes(guard_bytes, rubbish_for(number))) {
      continue;
    }
    const Access whole{number, 0, state.bytes, false};
    const auto writer =
        std::find_if(record.commands.begin(), record.commands.end(), [&](const Command& command) {
          return command.kind == Command::Kind::launch && conflicts_with(command, whole);
        });
    const bool has_spare_items =
        writer != record.commands.end() && writer->items * sizeof(cl_uint) > state.bytes;
    note({Incident::Kind::overrun,
          fmt::format("a kernel writes beyond the end of a buffer of {} bytes", state.bytes),
          has_spare_items
              ? fmt::format("The launch has {} work-items, and the buffer holds {} values of 4 "
                            "bytes. A work-item that has no value must not write.",
                            writer->items, state.bytes / sizeof(cl_uint))
              : "",
          writer == record.commands.end() ? record.buffers[number].site : writer->site});
  }
}

}  // namespace gpulab::host
