#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

/// Splits at line feeds. A last line feed starts no further line.
std::vector<std::string> split_lines(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// "a", "a and b", "a, b and c".
std::string join_in_words(const std::vector<std::string>& parts);
std::string_view trim(std::string_view text);
bool contains(std::string_view text, std::string_view part);
bool is_digits(std::string_view text);
/// Changes ASCII letters only.
std::string lower_case(std::string text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// "1 cell", "2 cells".
std::string count_of(std::uint64_t count, std::string_view noun);
/// How points are rounded, wherever they are added or shown.
double to_hundredths(double points);

/// Points with up to two decimals and no trailing zeros.
std::string format_points(double points);

/// "1.25 s", "12.5 ms" or "125 µs".
std::string time_text(double seconds);

/// Breaks a paragraph between words.
std::vector<std::string> wrap(std::string_view paragraph, std::size_t width);

/// The candidate that `word` is a slip of the fingers for, or nothing.
std::string closest(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace gpulab
