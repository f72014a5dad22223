#pragma once

#include "answer.hpp"

namespace gpulab::peers {

struct Timing {
  double milliseconds = 0;
  /// Each kernel's share of one further run, by the device's own clock.
  std::string profile;
};

/// A problem's data on a device, where answers run one after the other. The problem must outlive
/// it.
class Track {
 public:
  Track(const cl::Device& device, const Problem& problem);

  /// From the first launch until the queue is empty. Throws if what was timed is wrong.
  Timing time(const Answer& answer);
  /// For the driver to copy the first input to another buffer.
  double copy_milliseconds();

 private:
  cl::Device device_;
  const Problem& problem_;
  cl::Context context_;
  cl::CommandQueue queue_;
  /// The inputs, then the output.
  std::vector<cl::Buffer> buffers_;
  Words output_;
};

}  // namespace gpulab::peers
