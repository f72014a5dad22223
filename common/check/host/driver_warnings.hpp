#pragma once

#include <optional>

#include "judge/result.hpp"
#include "protocol/record/record.hpp"

// Host code that works on most drivers, although OpenCL 1.2 does not promise it. Each function
// gives a warning for the first place in the record.

namespace gpulab::host {

/// The host blocks on work that needs a command from a queue that nothing has flushed.
std::optional<Finding> missing_flush_warning(const Record& record);

/// Two commands conflict, and only a poll of an event's status orders them.
std::optional<Finding> poll_warning(const Record& record);

}  // namespace gpulab::host
