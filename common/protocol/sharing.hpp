#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "exercise/plan.hpp"

namespace gpulab {

/// How the work of launches was shared out. A *team* is a group, or a launch whose groups are
/// smaller than a warp. All numbers are sums over the teams.
struct Sharing {
  enum Measure : std::uint8_t { work, global_accesses, instructions };
  using Efforts = std::array<std::uint64_t, 3>;

  std::uint64_t items = 0;
  /// Each work-item counts once for each of its group.
  std::uint64_t pairs = 0;
  /// Those that execute at least half as much as the busiest of their group.
  std::uint64_t busy_items = 0;
  Efforts total{};
  Efforts by_busiest{};
  /// Summed over launches, not teams.
  Efforts by_busiest_of_launch{};
  /// The work of the busiest work-item from each barrier to the next, summed.
  std::uint64_t longest_chain = 0;
  /// Accesses to any shared memory, and those where a whole warp goes to one cell.
  std::uint64_t accesses = 0;
  std::uint64_t alike_accesses = 0;
  /// Atomics, and stores to global memory that are not alike.
  std::uint64_t own_results = 0;
  /// Those that several work-items of a warp make together.
  std::uint64_t shared_atomics = 0;
  /// Reads of global memory, and those that only one work-item of a warp makes.
  std::uint64_t reads = 0;
  std::uint64_t lone_reads = 0;
  /// Of the outermost loop around the code that ran most, or 0.
  int line = 0;

  void add(const Sharing& other);
};

/// What must be parallel in a run.
enum class Duty : std::uint8_t { nothing, each_kernel, the_whole };

struct SerialWork {
  enum class Kind : std::uint8_t {
    one_for_the_launch,
    one_for_its_group,
    one_at_a_time,
    all_do_everything
  };

  Kind kind{};
  /// Empty for `Duty::the_whole`.
  std::string kernel;
  int line = 0;
};

/// Tells a parallel answer from one that is not, by the counts of all its runs. docs/scoring.md
/// states the rule.
class WorkTally {
 public:
  /// `launches` has an entry for each launch of the plan that has begun.
  void add(const Plan& plan, Duty duty, const std::vector<Sharing>& launches);
  [[nodiscard]] std::optional<SerialWork> serial_work() const;

 private:
  /// In the order of their first launches.
  std::vector<std::pair<std::string, Sharing>> kernels_;
};

}  // namespace gpulab
