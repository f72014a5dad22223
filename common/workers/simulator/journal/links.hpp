#pragma once

#include "workers/simulator/journal/event_log.hpp"
#include "workers/simulator/journal/racy_accesses.hpp"

namespace gpulab::simulator {

/// Follows a write back to the inputs, as far as the log and a limit on the links allow.
std::vector<Link> links_behind(EventId write, const EventLog& log, const Program& program,
                               const Plan& plan, const RacyAccesses& races);

}  // namespace gpulab::simulator
