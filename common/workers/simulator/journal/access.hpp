#pragma once

#include "workers/simulator/journal/value_text.hpp"
#include "workers/simulator/machine/regions.hpp"

namespace gpulab::simulator {

/// What one work-item reads or writes in one go.
struct Access {
  const Region& region;
  std::int64_t offset = 0;
  ByteSpan bytes{};
  Doer by{};
  Flaw flaw{};

  /// Where it starts in the region's data, which has a copy of private memory for each work-item.
  [[nodiscard]] std::size_t place() const {
    return by.item * region.stride + static_cast<std::size_t>(offset);
  }
  [[nodiscard]] bool is_stray() const { return flaw == Flaw::stray; }
  [[nodiscard]] bool is_shared() const { return region.space != Space::private_memory; }
};

/// The plan's buffer behind an object, or `no_buffer`.
inline std::size_t buffer_behind(const Object& object, const Step& launch) {
  const Argument* argument =
      object.parameter == none ? nullptr : &launch.arguments.at(object.parameter);
  return argument != nullptr && argument->kind == Argument::Kind::buffer ? argument->buffer
                                                                         : no_buffer;
}

}  // namespace gpulab::simulator
