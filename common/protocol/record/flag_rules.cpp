#include "protocol/record/flag_rules.hpp"

#include <CL/cl.h>
#include <fmt/core.h>

#include <array>
#include <bit>

namespace gpulab::host {
namespace {

constexpr Flags for_kernels = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
constexpr Flags for_host = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr Flags for_memory = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

/// "CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR".
std::string flag_names(Flags flags) {
  constexpr std::array<std::pair<Flags, const char*>, 9> names{
      {{CL_MEM_READ_WRITE, "CL_MEM_READ_WRITE"},
       {CL_MEM_READ_ONLY, "CL_MEM_READ_ONLY"},
       {CL_MEM_WRITE_ONLY, "CL_MEM_WRITE_ONLY"},
       {CL_MEM_USE_HOST_PTR, "CL_MEM_USE_HOST_PTR"},
       {CL_MEM_ALLOC_HOST_PTR, "CL_MEM_ALLOC_HOST_PTR"},
       {CL_MEM_COPY_HOST_PTR, "CL_MEM_COPY_HOST_PTR"},
       {CL_MEM_HOST_READ_ONLY, "CL_MEM_HOST_READ_ONLY"},
       {CL_MEM_HOST_WRITE_ONLY, "CL_MEM_HOST_WRITE_ONLY"},
       {CL_MEM_HOST_NO_ACCESS, "CL_MEM_HOST_NO_ACCESS"}}};
  std::string text;
  for (const auto& [flag, name] : names) {
    if ((flags & flag) != 0) {
      text += fmt::format("{}{}", text.empty() ? "" : " | ", name);
    }
  }
  return text;
}

std::optional<Objection> vet_combination(const char* noun, Flags flags) {
  if (const Flags unknown = flags & ~(for_kernels | for_host | for_memory); unknown != 0) {
    return Objection{
        CL_INVALID_VALUE,
        fmt::format("a {} is made with flags that OpenCL 1.2 does not have: {:#x}", noun, unknown),
        "The flags are CL_MEM_ constants, joined with |."};
  }
  const auto clash = [&](Flags kind, const char* advice) {
    return Objection{CL_INVALID_VALUE,
                     fmt::format("a {} is made with {}, which exclude each other", noun,
                                 flag_names(flags & kind)),
                     advice};
  };
  if (std::popcount(flags & for_kernels) > 1) {
    return clash(for_kernels,
                 "Give only one of them. CL_MEM_READ_WRITE alone lets kernels read and write.");
  }
  if (std::popcount(flags & for_host) > 1) {
    return clash(for_host, "Give at most one of them. With none, the host may read and write.");
  }
  if ((flags & CL_MEM_USE_HOST_PTR) != 0 && std::popcount(flags & for_memory) > 1) {
    return clash(for_memory,
                 "CL_MEM_USE_HOST_PTR makes the buffer use your memory. With the other flags it "
                 "gets memory of its own.");
  }
  return std::nullopt;
}

}  // namespace

std::optional<Objection> vet_buffer_flags(Flags flags, bool has_host_pointer) {
  if (std::optional<Objection> objection = vet_combination("buffer", flags)) {
    return objection;
  }
  const Flags need_pointer = flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR);
  if (need_pointer != 0 && !has_host_pointer) {
    return Objection{CL_INVALID_HOST_PTR,
                     "a buffer's flags ask for a host pointer, and it is given none",
                     flag_names(need_pointer) + " needs the address of the host's data."};
  }
  if (need_pointer == 0 && has_host_pointer) {
    return Objection{CL_INVALID_HOST_PTR,
                     "a buffer is given a host pointer, and no flag says what to do with it",
                     "Add CL_MEM_COPY_HOST_PTR to copy the host's data, or give no pointer."};
  }
  return std::nullopt;
}

std::optional<Objection> vet_sub_buffer_flags(Flags own, Flags parents) {
  if ((own & for_memory) != 0) {
    return Objection{CL_INVALID_VALUE, "a sub-buffer is made with " + flag_names(own & for_memory),
                     "A sub-buffer uses the memory of its parent, so it takes no flag that ends in "
                     "HOST_PTR."};
  }
  if (std::optional<Objection> objection = vet_combination("sub-buffer", own)) {
    return objection;
  }
  for (const Flags kind : {for_kernels, for_host}) {
    const Flags asked = own & kind & ~Flags{CL_MEM_HOST_NO_ACCESS};
    const Flags limit = parents & kind & ~Flags{CL_MEM_READ_WRITE};
    if (asked != 0 && limit != 0 && asked != limit) {
      return Objection{CL_INVALID_VALUE,
                       fmt::format("a sub-buffer is made {}, and its parent is {}",
                                   flag_names(asked), flag_names(limit)),
                       "A sub-buffer cannot allow what its parent forbids. With 0 as its flags, it "
                       "takes those of its parent."};
    }
  }
  return std::nullopt;
}

Flags with_inherited(Flags own, Flags parents) {
  for (const Flags kind : {for_kernels, for_host}) {
    parents &= (own & kind) != 0 ? ~kind : ~Flags{0};
  }
  return own | parents;
}

std::optional<Objection> vet_host_access(Flags buffers, bool writes) {
  const Flags barring =
      buffers & (CL_MEM_HOST_NO_ACCESS | (writes ? CL_MEM_HOST_READ_ONLY : CL_MEM_HOST_WRITE_ONLY));
  if (barring == 0) {
    return std::nullopt;
  }
  return Objection{CL_INVALID_OPERATION,
                   fmt::format("the host {} a buffer that was made {}", writes ? "writes" : "reads",
                               flag_names(barring)),
                   "This flag limits what the host may do with the buffer. It does not limit "
                   "kernels."};
}

std::optional<Objection> vet_map_flags(Flags maps, Flags buffers) {
  constexpr Flags for_writing = CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION;
  if (const Flags unknown = maps & ~(CL_MAP_READ | for_writing); unknown != 0) {
    return Objection{
        CL_INVALID_VALUE,
        fmt::format("a map is made with flags that OpenCL 1.2 does not have: {:#x}", unknown),
        "The flags of a map are CL_MAP_ constants, joined with |."};
  }
  if ((maps & CL_MAP_WRITE_INVALIDATE_REGION) != 0 && std::popcount(maps) > 1) {
    return Objection{CL_INVALID_VALUE,
                     "a map is made with CL_MAP_WRITE_INVALIDATE_REGION and another flag",
                     "That flag gives up the old content, and must stand alone."};
  }
  const std::optional<Objection> to_reading =
      (maps & CL_MAP_READ) != 0 ? vet_host_access(buffers, false) : std::nullopt;
  return to_reading || (maps & for_writing) == 0 ? to_reading : vet_host_access(buffers, true);
}

}  // namespace gpulab::host
