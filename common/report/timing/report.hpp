#pragma once

#include "check/timing/roofs.hpp"
#include "report/style.hpp"

// What `gpulab bench` measured, and its three forms.

namespace gpulab::bench {

/// One thing that was timed, or was meant to be.
struct Entry {
  enum class Kind : std::uint8_t { answer, reference, one_core };

  Kind kind{};
  /// "yours", a file's name, "reference" or "one CPU core".
  std::string label;
  /// The file, or for one core what ran on it.
  std::string origin;
  std::optional<Source> source{};
  /// Empty if it was not tried.
  Timing timing{};
  /// For an answer, its check.
  std::optional<Result> checked{};

  [[nodiscard]] bool is_timed() const { return !timing.seconds.empty(); }
  /// "timed", "failed", "not_started", "missing" or "unchecked".
  [[nodiscard]] std::string_view status() const;
  /// The findings that kept it from being timed, as a result that can be shown.
  [[nodiscard]] Result obstacles() const;
};

/// One exercise.
struct Contest {
  std::string name;
  /// 0 for the exercise's largest case.
  uint size = 0;
  /// Empty if nothing was tried.
  std::string description{};
  Workload workload{};
  std::vector<Entry> entries{};
};

struct Report {
  std::string device;
  Roofs roofs{};
  std::vector<Contest> contests{};
};

/// Of rates of this kind: "Gflop/s".
std::string_view unit_of(Arithmetic arithmetic);
/// A rate in billions a second, to three digits.
std::string billions_text(double rate);
/// The heading, then a row for each entry and one for the copy rate. None if nothing was timed.
std::vector<std::vector<std::string>> table_of(const Contest& contest, const Roofs& roofs);
/// Sentences on which roof holds, and how to read the table.
std::string remarks_on(const Contest& contest, const Roofs& roofs);
/// "not timed: it is not started".
std::string excuse_of(const Entry& entry);

std::string contest_text(const Contest& contest, const Roofs& roofs, const Style& style);
std::string report_json(const Report& report);
std::string report_page(const Report& report);

}  // namespace gpulab::bench
