#pragma once

#include <chrono>
#include <optional>
#include <string>

// Times, as services and people write them.
namespace gpulab {

/// Reads "2027-03-01 23:59", "2027. 03. 01. 23:59:07", "1.3.2027 23:59", "Monday, 1 March 2027,
/// 11:59 PM" and the like. `zone` is for a time with no offset from UTC. It gives nothing for a
/// date with no time, or where the day and the month could be swapped, as in 1/3/2027.
std::optional<std::chrono::sys_seconds> parse_moment(const std::string& text,
                                                     std::chrono::minutes zone);

/// Adds up the parts of "3 days 2 hours" in English. Nothing if the text has none.
std::optional<std::chrono::seconds> parse_duration(const std::string& text);
/// Its two largest parts: "3 days 2 hours".
std::string duration_text(std::chrono::seconds duration);

}  // namespace gpulab
