#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "exercise/metric.hpp"

namespace gpulab {

enum class Status : std::uint8_t { passed, partial, failed, not_started, missing, unchecked };
enum class Severity : std::uint8_t { error, warning, note };

/// docs/scoring.md explains each.
enum class Code : std::uint8_t {
  build_error,
  build_warning,
  signature,
  wrong_output,
  unwritten_output,
  input_modified,
  out_of_bounds,
  race,
  divergent_barrier,
  uninitialised,
  not_portable,
  forbidden,
  over_budget,
  timeout,
  crash,
  api_misuse,
  unordered_commands,
  printed,
  file_ignored,
  device_overruled,
  not_checked,
  too_slow,
  undefined,
  simulator_overruled,
};

constexpr std::size_t code_count = static_cast<std::size_t>(Code::simulator_overruled) + 1;

/// What a real device made of a kernel that the simulator has marked.
enum class Opinion : std::uint8_t {
  /// There is no device, or the kernel is not safe.
  none,
  agreed,
  disagreed,
  /// Through a fault of the kit or the machine.
  failed,
  /// A bad printf format costs no points, but could bring a driver down.
  withheld,
};

/// The spellings of the JSON format.
std::string_view name_of(Status status);
std::string_view name_of(Severity severity);
std::string_view name_of(Code code);
std::string_view name_of(Opinion opinion);

/// A line of the student's source, and what happens on it.
struct Excerpt {
  int line = 0;
  std::string label;
  std::string text{};
};

struct Finding {
  Code code{};
  Severity severity = Severity::error;
  /// 0 where no line is to blame.
  int line = 0;
  std::string title{};
  std::vector<Excerpt> excerpts{};
  /// Lines whose spacing matters.
  std::vector<std::string> table{};
  std::string explanation{};
  /// The case that shows it: "n = 64 in groups of 64".
  std::string seen_with{};
};

struct Points {
  double earned = 0;
  double possible = 0;
};

struct GroupMark {
  std::string name;
  bool passed = false;
};

struct MeasuredCost {
  Metric metric{};
  std::uint64_t measured = 0;
  std::uint64_t allowed = 0;
};

/// The fastest runs of an answer and of the reference solution beside it. Zeros if not timed.
struct Times {
  double seconds = 0;
  double reference_seconds = 0;
};

struct Result {
  std::string name;
  std::string lab;
  std::string path;
  Status status = Status::unchecked;
  Points output;
  Points safety;
  Points efficiency;
  std::vector<GroupMark> groups;
  std::vector<MeasuredCost> costs;
  std::vector<Finding> findings;
  /// Only where a course file gives points for time.
  Points speed{};
  Times times{};
  Opinion second_opinion = Opinion::none;

  [[nodiscard]] Points points() const;
};

struct Total {
  Points points;
  /// False if anything is unchecked, when there is no mark.
  bool complete = true;
};

Total total_of(const std::vector<Result>& results);

}  // namespace gpulab
