#include "workers/simulator/built_ins/print_pieces.hpp"

#include <algorithm>

namespace gpulab::simulator {
namespace {

std::string_view take_format_run(std::string_view& rest, std::string_view characters) {
  const std::string_view run = rest.substr(0, rest.find_first_not_of(characters));
  rest.remove_prefix(run.size());
  return run;
}

bool take_format_character(std::string_view& rest, char wanted) {
  const bool found = rest.starts_with(wanted);
  rest.remove_prefix(found ? 1 : 0);
  return found;
}

int take_format_number(std::string_view& rest) {
  int number = 0;
  for (const char digit : take_format_run(rest, "0123456789")) {
    number = std::min(number * 10 + (digit - '0'), widest_print_field);
  }
  return number;
}

PrintPiece::Kind kind_of_format_letter(char letter) {
  using Kind = PrintPiece::Kind;
  if (std::string_view("diouxX").find(letter) != std::string_view::npos) {
    return Kind::integer;
  }
  if (std::string_view("fFeEgGaA").find(letter) != std::string_view::npos) {
    return Kind::floating;
  }
  switch (letter) {
    case 'c':
      return Kind::character;
    case 's':
      return Kind::text;
    case 'p':
      return Kind::pointer;
    default:
      return Kind::unknown;
  }
}

PrintPiece take_format_conversion(std::string_view& rest) {
  const std::string_view start = rest;
  rest.remove_prefix(1);
  PrintPiece piece;
  piece.flags = take_format_run(rest, "-+ #0");
  if (take_format_character(rest, '*')) {
    ++piece.stars;
  } else {
    piece.width = take_format_number(rest);
  }
  if (take_format_character(rest, '.')) {
    if (take_format_character(rest, '*')) {
      ++piece.stars;
    } else {
      piece.precision = take_format_number(rest);
    }
  }
  if (take_format_character(rest, 'v')) {
    piece.components = take_format_number(rest);
  }
  // With the lengths that only C has, so that the advice can name them.
  piece.length = take_format_run(rest, "hlLjzt");
  if (rest.empty()) {
    piece.kind = PrintPiece::Kind::unfinished;
  } else {
    piece.letter = rest.front();
    piece.kind = kind_of_format_letter(piece.letter);
    // In "5% %d" the second sign starts a conversion of its own.
    rest.remove_prefix(piece.letter == '%' ? 0 : 1);
  }
  piece.spelling = start.substr(0, start.size() - rest.size());
  return piece;
}

}  // namespace

std::vector<PrintPiece> print_pieces(std::string_view format) {
  std::vector<PrintPiece> pieces;
  std::string_view rest = format.substr(0, format.find('\0'));
  while (!rest.empty()) {
    if (rest.starts_with("%%")) {
      pieces.push_back({.spelling = rest.substr(0, 1)});
      rest.remove_prefix(2);
    } else if (rest.starts_with('%')) {
      pieces.push_back(take_format_conversion(rest));
    } else {
      pieces.push_back({.spelling = rest.substr(0, rest.find('%'))});
      rest.remove_prefix(pieces.back().spelling.size());
    }
  }
  return pieces;
}

}  // namespace gpulab::simulator
