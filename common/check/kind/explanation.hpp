#pragma once

#include <memory>
#include <optional>
#include <string>

#include "check/kind/followed_case.hpp"
#include "estimate/estimate.hpp"
#include "judge/evidence.hpp"
#include "protocol/record/record.hpp"

namespace gpulab {

/// One case, and what came of running it.
struct CaseRun {
  Trial trial;
  Outcome outcome;

  /// The launch that the simulator had to stop, if any.
  [[nodiscard]] const Fault* endless_loop() const;
};

/// All that the page of `gpulab explain` shows. A run is absent where the kernel could not make it.
struct Explanation {
  std::shared_ptr<const Conventions> kind;
  const Exercise& exercise;
  const Source& source;
  Result result;
  bool has_simulator = true;
  /// With the student's own names for the parameters, where a compiler told them.
  std::vector<KernelInfo> kernels{};

  /// The one case that was asked for. It takes the place of the sample, and no other is drawn.
  std::optional<Trial> chosen{};
  /// The case of the first error, or else the sample, with the steps of its work-items.
  std::optional<FollowedCase> followed{};

  /// The exercise's sample, traced.
  std::optional<CaseRun> sample{};
  /// The smallest case with a kind of fault that the sample does not bring out, or else the case of
  /// the first error, traced.
  std::optional<CaseRun> faulty{};
  /// The budget's case, or the sample where there is no budget.
  std::optional<CaseRun> measured{};
  /// For a 2-D exercise: the sample, or a case with wrong outputs if the sample has none.
  std::optional<CaseRun> pictured{};
  bool pictures_sample = true;
  /// For a host exercise, in place of all the runs: the record of its sample, and that case in
  /// words.
  std::optional<host::Record> record{};
  std::string recorded_case{};
  /// For a right and safe answer.
  std::optional<Forecast> forecast{};

  /// Whether the check names this kind of fault. It leaves out what only follows from another.
  [[nodiscard]] bool reports(const Fault& fault, const Trial& trial) const;
};

/// The last expectation that is laid out in rows, or null.
const Expectation* pictured_expectation(const Trial& trial);

}  // namespace gpulab
