#pragma once

#include <optional>

#include "judge/comparison.hpp"

namespace gpulab {

/// One number in a buffer, at one point of a run.
struct FollowedCell {
  /// As a kernel would write it: "out[3]", "pixels[2].y".
  std::string name;
  std::size_t buffer = 0;
  /// In numbers, so that a vector counts once for each component.
  std::size_t index = 0;
  std::size_t after_step = 0;
};

/// A case that the simulator has run with a journal.
struct FollowedCase {
  Trial trial;
  /// With the student's own names for the parameters.
  std::vector<KernelInfo> kernels{};
  Outcome outcome{};
  /// The cell that the journal's links start from.
  std::optional<FollowedCell> cell{};
  /// Those that the journal has moments of, from the one that matters most.
  std::vector<Followed> items{};

  /// A buffer's last content beside what the exercise expects or suggests for it, if anything.
  [[nodiscard]] std::optional<Comparison> comparison_for(std::size_t buffer) const;
  [[nodiscard]] const Bytes& last_content(std::size_t buffer) const;
  /// Whether the exercise marks the buffer, or the followed cell lies in it.
  [[nodiscard]] bool is_result(std::size_t buffer) const;
  /// The first that went wrong on the way to wrong outputs. None in a run that was stopped.
  [[nodiscard]] std::optional<Comparison> mismatch() const;
};

/// From 1. The host's own steps are not counted.
std::size_t launch_number_of(const Plan& plan, std::size_t step);
std::size_t launch_count(const Plan& plan);

/// The ids of a work-item whose group and place in it are counted with dimension 0 fastest.
struct ItemIds {
  Triple global{};
  Triple local{};
  Triple group{};
};
ItemIds ids_of(const Range& range, uint group, uint item);
/// The other way round. Nothing if the launch has no such work-item.
std::optional<Followed> find_item(const Plan& plan, std::size_t step, const Triple& global_id);

}  // namespace gpulab
