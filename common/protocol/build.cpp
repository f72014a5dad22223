#include "protocol/build.hpp"

namespace gpulab {

bool prevents_running(const Feature& feature) {
  constexpr std::size_t most_local_bytes = std::size_t{256} << 10U;
  constexpr std::size_t most_private_bytes = std::size_t{64} << 10U;
  switch (feature.kind) {
    case Feature::Kind::built_in:
    case Feature::Kind::double_precision:
    case Feature::Kind::varying_macro:
    case Feature::Kind::bad_format:
      return false;
    case Feature::Kind::local_memory:
      return feature.bytes > most_local_bytes;
    case Feature::Kind::private_memory:
      return feature.bytes > most_private_bytes;
    default:
      return true;
  }
}

std::string_view name_of(Space space) {
  constexpr std::array<std::string_view, 4> names{"private", "global", "constant", "local"};
  return names.at(static_cast<std::size_t>(space));
}

}  // namespace gpulab
