#pragma once

#include <cstdint>

// For one student. docs/lms.md states them.

namespace gpulab::intake_limits {

constexpr std::uint64_t entries = 50'000;
constexpr std::uint64_t unpacked_bytes = std::uint64_t{1} << 30U;
constexpr std::uint64_t archive_bytes = std::uint64_t{256} << 20U;
/// All files that are named as answers.
constexpr std::uint64_t answer_bytes = std::uint64_t{32} << 20U;
constexpr std::size_t files_for_an_answer = 100;
/// Files of other names that are searched for an exercise's kernel.
constexpr std::uint64_t searched_files = 100;
constexpr std::size_t path_bytes = 1024;
/// Archives within archives.
constexpr int nesting = 3;

}  // namespace gpulab::intake_limits
