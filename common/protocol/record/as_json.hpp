#pragma once

#include <nlohmann/json.hpp>

#include "protocol/record/record.hpp"

// The parts of a record that also travel one by one.

namespace gpulab::host {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Site, offsets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Access, buffer, begin, end, writes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Command, kind, site, queue, in_order, blocking, waits, accesses,
                                   subject, moved_bytes, kernel, parameters, items, device, thread,
                                   start, end, polls)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Flush, queue, commands_before, thread, is_explicit)

}  // namespace gpulab::host
