#pragma once

#include <span>

#include "workers/simulator/analysis/request.hpp"

namespace gpulab::simulator {

/// Marks the bytes of a request in its region's `uses`.
inline void note_uses(const Request& request) {
  const std::uint8_t use = request.action == Action::read ? was_read : was_written;
  for (const unsigned lane : Lanes{request.lanes}) {
    for (std::uint8_t& byte :
         std::span(request.region->uses + request.offsets[lane], request.bytes)) {
      byte |= use;
    }
  }
}

}  // namespace gpulab::simulator
