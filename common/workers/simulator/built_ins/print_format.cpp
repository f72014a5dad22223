#include "workers/simulator/built_ins/print_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <utility>

#include "workers/simulator/built_ins/half.hpp"
#include "workers/simulator/built_ins/print_pieces.hpp"

namespace gpulab::simulator {
namespace {

bool has_print_flag(const PrintPiece& piece, char flag) {
  return piece.flags.find(flag) != std::string_view::npos;
}

std::string padded_print_field(const PrintPiece& piece, std::string text) {
  const auto width = static_cast<std::size_t>(piece.width);
  if (text.size() < width) {
    text.insert(has_print_flag(piece, '-') ? text.size() : 0, width - text.size(), ' ');
  }
  return text;
}

/// The C library's format is put together from `allowed_flags` and `ending`, which are ours.
template <class Number>
std::string printed_by_library(const PrintPiece& piece, std::string_view allowed_flags,
                               const std::string& ending, Number number) {
  std::string format = "%";
  for (const char flag : allowed_flags) {
    if (has_print_flag(piece, flag)) {
      format += flag;
    }
  }
  format += "*.*" + ending;
  // The largest double has 309 digits before its point.
  std::array<char, widest_print_field + 320> text{};
  std::snprintf(text.data(), text.size(), format.c_str(), piece.width, piece.precision, number);
  return text.data();
}

std::string printed_floating(PrintPiece piece, Scalar scalar, std::uint64_t bits) {
  if (piece.kind != PrintPiece::Kind::floating) {
    piece.letter = 'f';
    piece.precision = -1;
  }
  const double number = scalar == Scalar::f64 ? std::bit_cast<double>(bits)
                        : scalar == Scalar::f32
                            ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                            : float_from_half(static_cast<std::uint16_t>(bits));
  return printed_by_library(piece, "-+ #0", {piece.letter}, number);
}

std::string printed_integer(PrintPiece piece, Scalar scalar, std::uint64_t bits) {
  if (piece.kind == PrintPiece::Kind::character) {
    return padded_print_field(piece, {static_cast<char>(bits)});
  }
  if (piece.kind != PrintPiece::Kind::integer) {
    piece.letter = 'd';
    piece.precision = -1;
  }
  unsigned bytes = bytes_in(scalar);
  if (!piece.components && (piece.length == "hh" || piece.length == "h")) {
    bytes = piece.length == "h" ? 2 : 1;
  }
  const unsigned spare = 64 - 8 * bytes;
  if (piece.letter == 'd' || piece.letter == 'i') {
    return printed_by_library(piece, "-+ 0", "lld", static_cast<long long>(bits << spare) >> spare);
  }
  return printed_by_library(piece, piece.letter == 'u' ? "-0" : "-#0", {'l', 'l', piece.letter},
                            static_cast<unsigned long long>(bits << spare >> spare));
}

/// The argument's type decides how its bits are read, so a wrong conversion still shows the value.
std::string printed_argument(const PrintPiece& piece, const Printed& argument,
                             std::span<const std::uint64_t> components) {
  if (argument.is_text && piece.kind != PrintPiece::Kind::pointer) {
    const int longest = piece.precision < 0 ? widest_print_field : piece.precision;
    const std::size_t size = std::min(argument.text.find('\0'), static_cast<std::size_t>(longest));
    return padded_print_field(piece, argument.text.substr(0, size));
  }
  if (argument.is_text || argument.type.pointer) {
    return padded_print_field(piece, fmt::format("{:#x}", components.empty() ? 0 : components[0]));
  }
  const Scalar scalar = argument.type.scalar;
  std::string text;
  for (std::size_t index = 0; index < components.size(); ++index) {
    text += index == 0 ? "" : ",";
    text += is_floating(scalar) ? printed_floating(piece, scalar, components[index])
                                : printed_integer(piece, scalar, components[index]);
  }
  return text;
}

}  // namespace

std::string print_text(std::string_view format, std::span<const Printed> arguments,
                       std::span<const std::uint64_t> values) {
  const auto take_values = [&] {
    const auto taken =
        values.first(std::min<std::size_t>(arguments.front().type.width, values.size()));
    values = values.subspan(taken.size());
    arguments = arguments.subspan(1);
    return taken;
  };
  const std::vector<PrintPiece> pieces = print_pieces(format);
  const bool too_few = std::cmp_less(
      arguments.size(),
      std::ranges::count_if(pieces, [](const auto& piece) { return piece.takes_argument(); }));
  std::string text;
  for (const PrintPiece& piece : pieces) {
    const bool meant_as_text = too_few && piece.looks_like_percent_sign();
    if (!piece.takes_argument() || meant_as_text || arguments.size() <= piece.stars) {
      text += piece.spelling;
      continue;
    }
    for (unsigned star = 0; star < piece.stars; ++star) {
      take_values();
    }
    const Printed& argument = arguments.front();
    text += printed_argument(piece, argument, take_values());
  }
  return text;
}

}  // namespace gpulab::simulator
