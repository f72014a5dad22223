#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// Takes the format of a `printf` apart, whether it is right or not.
namespace gpulab::simulator {

/// No width or precision is taken to be larger, so that a call cannot fill the memory.
constexpr int widest_print_field = 2000;

/// Plain text, or a conversion such as `%+8.2v4hlf`.
struct PrintPiece {
  enum class Kind : std::uint8_t {
    plain,
    integer,
    floating,
    character,
    text,
    pointer,
    /// Its letter is none that OpenCL C has.
    unknown,
    /// The format ends before its letter.
    unfinished,
  };

  Kind kind = Kind::plain;
  /// As the format has it, but `%%` is a plain `%`.
  std::string_view spelling{};
  std::string_view flags{};
  int width = 0;
  /// Negative if there is none.
  int precision = -1;
  /// How many of the width and the precision are a `*`, with which C takes them from an argument.
  unsigned stars = 0;
  /// The number after `v`.
  std::optional<int> components{};
  std::string_view length{};
  char letter = 0;

  [[nodiscard]] bool takes_argument() const { return kind != Kind::plain && kind < Kind::unknown; }
  /// Such as the `% d` of "100% done".
  [[nodiscard]] bool looks_like_percent_sign() const { return spelling.starts_with("% "); }
};

/// The pieces point into `format`.
std::vector<PrintPiece> print_pieces(std::string_view format);

}  // namespace gpulab::simulator
