#pragma once

#include <CL/cl.h>

#include <span>

#include "protocol/record/record.hpp"

namespace gpulab::host {

constexpr const char* recorder_file = "libgpulab-recorder.so";
/// The recorder's `Control* ()`.
constexpr const char* control_symbol = "gpulab_recorder_control";

/// How the worker drives the recorder, which the ICD loader or the dynamic linker has loaded.
class Control {
 public:
  /// How many OpenCL calls have come through, which proves that they do.
  [[nodiscard]] virtual std::size_t calls_seen() const = 0;
  /// `devices` are those that the answer is given.
  virtual void set_stage(const Setup& setup, const std::vector<cl_device_id>& devices) = 0;
  /// Sites are the places of a call within these addresses.
  virtual void set_answer(std::uintptr_t begin, std::uintptr_t end) = 0;
  /// Hides the real platforms behind these devices, and returns their handles.
  virtual std::vector<cl_device_id> make_up(const std::vector<MadeUpDevice>& machine) = 0;
  virtual void begin_call() = 0;
  /// Lets every command end. What the host has not waited for never reaches it.
  virtual Record end_call(std::span<const std::uint32_t> output_cells) = 0;

 protected:
  ~Control() = default;
};

}  // namespace gpulab::host
