#pragma once

#include <optional>

#include "protocol/build.hpp"
#include "protocol/record/objection.hpp"
#include "protocol/record/record.hpp"

// What a strict GPU driver would say to arguments and launches, on whichever device they run.

namespace gpulab::host {

/// Nearly every GPU runs groups of this many work-items, and some no more.
constexpr std::size_t largest_portable_group = 256;
/// The least that OpenCL 1.2 promises for one buffer, in bytes.
constexpr std::size_t largest_portable_buffer = std::size_t{128} << 20U;
/// Some GPUs need a sub-buffer to start at a multiple of this many bytes.
constexpr std::size_t sub_buffer_alignment = 512;

/// What `clSetKernelArg` was given.
struct GivenArgument {
  enum class Kind : std::uint8_t { unset, value, buffer, no_pointer };

  Kind kind = Kind::unset;
  /// Of the value or of the local memory; for a buffer, its length.
  std::size_t bytes = 0;
  std::uint64_t value = 0;
};

struct KernelCall {
  std::string name;
  std::vector<Parameter> parameters;
  /// One for each parameter.
  std::vector<GivenArgument> arguments;
};

std::optional<Objection> vet_argument(const KernelCall& call, std::size_t index,
                                      const GivenArgument& given);
/// A local size of zeros leaves the choice to the driver. `needs` is null for a student's kernel.
std::optional<Objection> vet_launch(const KernelCall& call, const Range& range,
                                    const KernelNeeds* needs);

/// The local size that a GPU might choose where a launch gives none, of up to `most` work-items.
Triple usual_group(const Range& range, std::size_t most = largest_portable_group);

}  // namespace gpulab::host
