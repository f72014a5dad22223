#pragma once

#include <initializer_list>
#include <string>
#include <vector>

namespace gpulab {

#ifndef GPULAB_WITHOUT_HINTS

using Hints = std::vector<std::string>;

#else

/// For an exam. It stays empty and reads no text, so the compiler leaves the texts out.
struct Hints : std::vector<std::string> {
  struct Unread {
    template <class Text>
    constexpr Unread(const Text& /*text*/) {}
  };

  Hints() = default;
  Hints(std::initializer_list<Unread> /*texts*/) {}
  Hints(const std::vector<std::string>& /*texts*/) {}
};

#endif

}  // namespace gpulab
