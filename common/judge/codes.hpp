#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gpulab {

// The one table of findings: each code with its name in reports. docs/scoring.md explains them.
#define GPULAB_CODES(ROW)                       \
  ROW(build_error, "build-error")               \
  ROW(build_warning, "build-warning")           \
  ROW(signature, "signature")                   \
  ROW(wrong_output, "wrong-output")             \
  ROW(unwritten_output, "unwritten-output")     \
  ROW(input_modified, "input-modified")         \
  ROW(out_of_bounds, "out-of-bounds")           \
  ROW(race, "race")                             \
  ROW(divergent_barrier, "divergent-barrier")   \
  ROW(uninitialised, "uninitialised")           \
  ROW(not_portable, "not-portable")             \
  ROW(forbidden, "forbidden")                   \
  ROW(over_budget, "over-budget")               \
  ROW(timeout, "timeout")                       \
  ROW(crash, "crash")                           \
  ROW(api_misuse, "api-misuse")                 \
  ROW(unordered_commands, "unordered-commands") \
  ROW(printed, "printed")                       \
  ROW(file_ignored, "file-ignored")             \
  ROW(device_overruled, "device-overruled")     \
  ROW(not_checked, "not-checked")               \
  ROW(too_slow, "too-slow")                     \
  ROW(undefined, "undefined")                   \
  ROW(simulator_overruled, "simulator-overruled")

#define GPULAB_ENUMERATOR(code, name) code,
#define GPULAB_NAME(code, name) name,
enum class Code : std::uint8_t { GPULAB_CODES(GPULAB_ENUMERATOR) };
constexpr std::array code_names{GPULAB_CODES(GPULAB_NAME)};

constexpr std::string_view name_of(Code code) {
  return code_names.at(static_cast<std::size_t>(code));
}

}  // namespace gpulab
