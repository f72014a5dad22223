#pragma once

#include <cstdint>
#include <optional>

#include "protocol/record/objection.hpp"

// What OpenCL 1.2 says about the flags of buffers and maps. The driver cannot check them, since the
// recorder makes its buffers without the answer's flags.

namespace gpulab::host {

/// A `cl_mem_flags` or a `cl_map_flags`.
using Flags = std::uint64_t;

std::optional<Objection> vet_buffer_flags(Flags flags, bool has_host_pointer);
std::optional<Objection> vet_sub_buffer_flags(Flags own, Flags parents);
/// A sub-buffer takes from its parent each kind of flag that it does not give itself.
Flags with_inherited(Flags own, Flags parents);

/// For a read or a write by the host.
std::optional<Objection> vet_host_access(Flags buffers, bool writes);
std::optional<Objection> vet_map_flags(Flags maps, Flags buffers);

}  // namespace gpulab::host
