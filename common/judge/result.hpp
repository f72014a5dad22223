#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "exercise/metric.hpp"
#include "judge/codes.hpp"

namespace gpulab {

enum class Status : std::uint8_t { passed, partial, failed, not_started, missing, unchecked };
enum class Severity : std::uint8_t { error, warning, note };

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
  /// Its name, as `--case` takes it.
  std::string case_name{};
  /// The call of `gpulab trace` that looks into it.
  std::string trace_command{};
};

/// An error that quotes its line.
Finding at_line(Code code, int line, std::string title, std::string explanation);
bool has_error(const std::vector<Finding>& findings);
void append(std::vector<Finding>& findings, const std::vector<Finding>& more);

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

/// How much of each part an answer has earned, from 0 to 1.
struct Shares {
  double output = 0;
  double safety = 0;
  double efficiency = 0;
};

/// All that is known of an answer before a course puts points on it.
struct Verdict {
  enum class State : std::uint8_t { marked, not_started, missing, unchecked };

  State state = State::unchecked;
  /// Safety and efficiency were left out.
  bool outputs_only = false;
  std::vector<Finding> findings{};
  std::string path{};
  Shares shares{};
  std::vector<GroupMark> groups{};
  std::vector<MeasuredCost> costs{};
  Opinion second_opinion = Opinion::none;
  /// Whether its kernels may reach a real device. The others could hang a GPU or bring its driver
  /// down, and their output there would be luck.
  bool safe_for_device = false;
  /// It is not parallel, and the course asks for that.
  bool serial = false;
  Times times{};
  /// The name of the one case that ran, if not all did. There is no mark then.
  std::string only_case{};
  /// False if that case has inputs for which the exercise cannot tell the right outputs.
  bool outputs_compared = true;

  /// Whether an error has one of these codes.
  [[nodiscard]] bool has_error(std::initializer_list<Code> codes) const;
};

/// A verdict with its points. Only `award` makes one, and nothing changes it.
struct Result : Verdict {
  std::string name;
  std::string lab;
  Status status = Status::unchecked;
  Points output{};
  Points safety{};
  Points efficiency{};
  /// Only where a course file gives points for time.
  Points speed{};
  /// A warm-up to which the course gives no points. Its status is that of any exercise.
  bool is_warm_up = false;

  [[nodiscard]] Points points() const;
  [[nodiscard]] bool has_mark() const { return status != Status::unchecked && only_case.empty(); }
};

struct Total {
  Points points;
  /// False if anything is unchecked, when there is no mark.
  bool complete = true;
};

Total total_of(const std::vector<Result>& results);

}  // namespace gpulab
