// Holds the format of a `printf` against its arguments, and words what is wrong.

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/text/text.hpp"
#include "workers/simulator/built_ins/print_format.hpp"
#include "workers/simulator/built_ins/print_pieces.hpp"

namespace gpulab::simulator {
namespace {

constexpr std::string_view percent_sign_advice = "To print a percent sign, write \"%%\".";

/// Short, and with nothing that a terminal would act on.
std::string quoted_conversion(const PrintPiece& piece) {
  constexpr std::size_t longest = 24;
  std::string shown;
  for (const char character : piece.spelling.substr(0, longest)) {
    if (character >= ' ' && character <= '~' && character != '\"') {
      shown += character;
    }
  }
  return "\"" + shown + (piece.spelling.size() > longest ? "...\"" : "\"");
}

std::string_view print_length_for(const Type& type) {
  if (type.width == 1) {
    return !is_floating(type.scalar) && bytes_in(type.scalar) == 8 ? "l" : "";
  }
  switch (bytes_in(type.scalar)) {
    case 1:
      return "hh";
    case 2:
      return "h";
    case 4:
      return "hl";
    default:
      return "l";
  }
}

std::string printed_in_words(const Printed& argument) {
  const Type& type = argument.type;
  if (argument.is_text || type.pointer) {
    return argument.is_text ? "a string" : "a pointer";
  }
  const unsigned bits = 8 * bytes_in(type.scalar);
  if (type.width > 1) {
    return fmt::format("a vector of {} {} of {} bits", type.width,
                       is_floating(type.scalar) ? "floating-point numbers" : "integers", bits);
  }
  if (is_floating(type.scalar)) {
    return "a floating-point number";
  }
  return bits == 64 ? "a 64-bit integer, such as a size_t or a long"
                    : "an integer of up to 32 bits";
}

/// The conversion that prints this argument, with the student's letter if that suits it.
std::string conversion_to_advise(const PrintPiece& piece, const Printed& argument) {
  const Type& type = argument.type;
  if (argument.is_text || type.pointer) {
    return argument.is_text ? "%s" : "%p";
  }
  const bool floating = is_floating(type.scalar);
  const auto suitable = floating ? PrintPiece::Kind::floating : PrintPiece::Kind::integer;
  const char usual = floating ? 'f' : 'd';
  return fmt::format("%{}{}{}", type.width > 1 ? fmt::format("v{}", type.width) : "",
                     print_length_for(type), piece.kind == suitable ? piece.letter : usual);
}

bool is_opencl_print_length(std::string_view length) {
  return length.empty() || length == "hh" || length == "h" || length == "hl" || length == "l";
}

bool number_fits_conversion(const PrintPiece& piece, const Type& type) {
  const bool floating = piece.kind == PrintPiece::Kind::floating;
  if (floating != is_floating(type.scalar) ||
      piece.components.value_or(1) != static_cast<int>(type.width)) {
    return false;
  }
  if (piece.components) {
    // The compiler may have widened the components of a vector of floats.
    const bool widened = type.scalar == Scalar::f64 && piece.length == "hl";
    return type.width > 1 && (widened || piece.length == print_length_for(type));
  }
  if (floating) {
    return piece.length.empty() || piece.length == "l";
  }
  return piece.length != "hl" && (piece.length == "l") == (bytes_in(type.scalar) == 8);
}

bool argument_fits_conversion(const PrintPiece& piece, const Printed& argument) {
  const bool address = argument.is_text || argument.type.pointer;
  const bool bare = piece.length.empty() && !piece.components;
  switch (piece.kind) {
    case PrintPiece::Kind::text:
      return bare && argument.is_text;
    case PrintPiece::Kind::pointer:
      return bare && address;
    case PrintPiece::Kind::character:
      return bare && !address && number_fits_conversion(piece, argument.type);
    default:
      return !address && number_fits_conversion(piece, argument.type);
  }
}

/// What is wrong with a conversion whatever its argument is.
std::string fault_in_conversion(const PrintPiece& piece) {
  if (piece.kind == PrintPiece::Kind::unfinished) {
    return fmt::format("The format ends in the middle of the conversion {}. {}",
                       quoted_conversion(piece), percent_sign_advice);
  }
  if (piece.letter == 'n' && !piece.looks_like_percent_sign()) {
    return "The printf of OpenCL C has no \"%n\".";
  }
  if (piece.kind == PrintPiece::Kind::unknown) {
    return fmt::format("{} is not a conversion that printf knows. {}", quoted_conversion(piece),
                       percent_sign_advice);
  }
  if (piece.stars > 0) {
    return fmt::format(
        "{} has a \"*\", which the printf of OpenCL C does not have. Write the number in the "
        "format.",
        quoted_conversion(piece));
  }
  return "";
}

std::string fault_in_printed(const PrintPiece& piece, const Printed& argument, std::size_t number) {
  if (!is_opencl_print_length(piece.length)) {
    return fmt::format("The printf of OpenCL C has no {}. Write \"{}\" for this value.",
                       quoted_conversion(piece), conversion_to_advise(piece, argument));
  }
  if (argument_fits_conversion(piece, argument)) {
    return "";
  }
  if (piece.kind == PrintPiece::Kind::text && argument.type.pointer && !argument.is_text) {
    return fmt::format(
        "In OpenCL C, {} prints only a string in quotes, but value {} after the format is a "
        "pointer.",
        quoted_conversion(piece), number);
  }
  return fmt::format("{} does not match value {} after the format, which is {}. Write \"{}\".",
                     quoted_conversion(piece), number, printed_in_words(argument),
                     conversion_to_advise(piece, argument));
}

std::string too_few_printed(const std::vector<PrintPiece>& conversions, std::size_t given) {
  const auto sign =
      std::ranges::find_if(conversions, std::mem_fn(&PrintPiece::looks_like_percent_sign));
  if (sign != conversions.end()) {
    return fmt::format("printf reads {} as a conversion, and has no value for it. {}",
                       quoted_conversion(*sign), percent_sign_advice);
  }
  return fmt::format("The format needs {}, but the call gives {}. Nothing is left for {}.",
                     count_of(conversions.size(), "value"), given,
                     quoted_conversion(conversions[given]));
}

}  // namespace

std::string format_fault(std::string_view format, std::span<const Printed> arguments) {
  std::vector<PrintPiece> conversions = print_pieces(format);
  std::erase_if(conversions,
                [](const PrintPiece& piece) { return piece.kind == PrintPiece::Kind::plain; });
  for (const PrintPiece& piece : conversions) {
    if (std::string fault = fault_in_conversion(piece); !fault.empty()) {
      return fault;
    }
  }
  // Before the types, since a stray percent sign moves every later value to another conversion.
  if (conversions.size() > arguments.size()) {
    return too_few_printed(conversions, arguments.size());
  }
  for (std::size_t index = 0; index < conversions.size(); ++index) {
    std::string fault = fault_in_printed(conversions[index], arguments[index], index + 1);
    if (!fault.empty()) {
      return fault;
    }
  }
  return "";
}

}  // namespace gpulab::simulator
