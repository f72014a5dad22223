#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace gpulab {

enum class Tone : std::uint8_t { strong, faint, good, doubtful, bad };

/// Colours text, or leaves it alone.
class Style {
 public:
  Style() = default;
  /// Colour only at a terminal, and not under NO_COLOR or TERM=dumb.
  explicit Style(std::FILE* stream);

  [[nodiscard]] std::string operator()(Tone tone, std::string_view text) const;

 private:
  bool coloured_ = false;
};

}  // namespace gpulab
