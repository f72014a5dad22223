#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "exercise/metric.hpp"
#include "protocol/activity.hpp"
#include "protocol/build.hpp"
#include "protocol/journal.hpp"
#include "protocol/sharing.hpp"
#include "protocol/warp_costs.hpp"

namespace gpulab {

enum class Action : std::uint8_t { read, write, atomic, branch, index, wait, leave };

/// Who did what on which line.
struct Actor {
  Action action{};
  int line = 0;
  Triple global_id{};
  Triple group_id{};
  /// An async copy belongs to no single work-item.
  bool whole_group = false;
};

/// An array or variable, by the student's name for it.
struct Variable {
  std::string name;
  Space space{};
  std::size_t bytes = 0;
  std::size_t element_bytes = 1;
  /// The row length of an array that is declared with two dimensions, else 0.
  std::size_t columns = 0;
  bool indexed = true;
};

struct Fault {
  enum class Kind : std::uint8_t {
    endless_loop,
    divergent_barrier,
    out_of_bounds,
    misaligned,
    race,
    uninitialised,
    undefined_value,
    bad_event,
    // The rest are no undefined behaviour.
    input_write,
    same_value_write,
    /// An index leaves its row or member, but not the object.
    left_row,
  };

  enum class Detail : std::uint8_t {
    none,
    /// The loop was stopped, but nothing proves that it cannot end.
    too_long,
    /// The loop waits for memory that nobody is left to change.
    waits_in_vain,
    /// One barrier is met in different rounds of a loop.
    other_round,
    /// What some work-items miss is a `wait_group_events`.
    missed_wait,
    division_by_zero,
    division_overflow,
    conversion,
    /// The compiler worked the undefined value out from constants.
    constant,
    outside_image,
    image_channel,
    image_sampler,
    event_unset,
    /// The group ends while an async copy is under way.
    never_waited,
  };

  Kind kind{};
  /// The launch, as an index into the plan's steps.
  std::size_t step = 0;
  Variable variable;
  /// In bytes from the variable's start.
  std::int64_t offset = 0;
  Actor actor;
  /// The earlier access of a race, the use of an unset value, or who missed a barrier.
  Actor other;
  /// For a race: a barrier that lies between the two but has the wrong flag.
  int barrier_line = 0;
  /// A device knows no names and no lines, only which buffer's guard zone was written.
  int guarded_buffer = -1;
  Detail detail = Detail::none;
  /// The cell in the student's own indices, where `offset` cannot tell them: "tile[3][17]".
  std::string cell{};
  /// The length of the row or member that the cell's last index has left, or 0.
  std::size_t row_length = 0;
  /// For a divergent barrier: the branch where the two work-items parted, or 0.
  int parting_line = 0;
  /// For a race: the loop in whose different rounds the two accesses lie, or 0.
  int loop_line = 0;
  /// For a race: a barrier that stands between the two in the source but not in time, or 0.
  int bypassed_barrier_line = 0;
};

constexpr bool is_undefined_behaviour(Fault::Kind kind) { return kind < Fault::Kind::input_write; }

constexpr bool is_stray_read(const Fault& fault) {
  return fault.kind == Fault::Kind::out_of_bounds && fault.actor.action == Action::read &&
         !fault.actor.whole_group;
}

using Counts = std::array<std::uint64_t, metric_count>;
inline void add_counts(Counts& sum, const Counts& more) {
  std::ranges::transform(sum, more, sum.begin(), std::plus());
}

/// By source line.
using Costs = std::map<int, Counts>;

inline std::uint64_t total(const Costs& costs, Metric metric) {
  std::uint64_t sum = 0;
  for (const auto& [line, counts] : costs) {
    sum += counts.at(static_cast<std::size_t>(metric));
  }
  return sum;
}

/// What one read, write or atomic of the source costs, over all launches.
struct AccessCost {
  int line = 0;
  /// From 1, in bytes. It is that of a read's first word, or of an assignment's operator.
  int column = 0;
  Action action{};
  Variable variable{};
  bool is_async_copy = false;
  std::uint64_t requests = 0;
  Counts counts{};
  /// The sectors or passes beyond those that its requests need.
  std::uint64_t wasted = 0;
  /// The one that wastes most. It has no lanes where the model counts neither sectors nor passes.
  SampleRequest sample{};
};

/// One access to global, constant or local memory.
struct TraceEvent {
  /// Indices count with dimension 0 fastest; `interval` is the number of barriers passed.
  uint group = 0;
  uint interval = 0;
  uint item = 0;
  bool whole_group = false;
  /// An index into the trace's variables.
  uint variable = 0;
  uint offset = 0;
  uint bytes = 0;
  Action action{};
  int line = 0;
  bool racy = false;
};

/// The accesses of one launch, in the order in which they ran.
struct Trace {
  std::size_t step = 0;
  std::vector<Variable> variables;
  std::vector<TraceEvent> events;
  bool truncated = false;
};

/// How the simulator takes a group's work-items from one barrier to the next. In reverse, the
/// groups are reversed too.
enum class Order : std::uint8_t {
  /// Each warp keeps step, and the warps take turns.
  in_step,
  in_step_reversed,
  /// The whole group keeps step, as if it had every barrier that it could need.
  as_one_warp,
  one_by_one,
  one_by_one_reversed,
};

/// What came of running one plan.
struct Outcome {
  std::size_t run = 0;
  /// The final content of each buffer; empty where it is what it was.
  std::vector<Bytes> buffers;
  std::vector<Fault> faults;

  // From the simulator.
  /// A line where the order of work-items shows in an atomic's effect, or 0. Such a plan runs again
  /// in the reverse order, and the buffers of that run are here if they differ.
  int ordering_line = 0;
  std::vector<Bytes> buffers_in_reverse;
  Costs costs;
  /// With the costs, in the order of their first requests.
  std::vector<AccessCost> accesses;
  std::vector<BranchCost> branches;
  /// For each launch of a run that names a cache.
  std::vector<Activity> activities;
  std::vector<Trace> traces;
  /// The start of what this run printed.
  std::string printed;
  /// By parameter name, a line that writes to the buffer.
  std::map<std::string, int> store_lines;
  /// For each launch.
  std::vector<Sharing> sharing;
  /// It was given few steps and used them up, after earlier runs had shown serial work.
  bool cut_short = false;
  /// A small plan with a race runs again in each `Order` but the first. These are its buffers.
  std::vector<std::vector<Bytes>> buffers_in_other_orders;
  /// A small plan with a stray read runs again with another value for that. Empty if it did not.
  std::vector<Bytes> buffers_with_other_strays;
  Journal journal;

  /// From a device: the time that the launches took by its own clock.
  std::uint64_t nanoseconds = 0;
};

inline bool shows_undefined_behaviour(const Outcome& outcome) {
  return std::ranges::any_of(outcome.faults,
                             [](const Fault& fault) { return is_undefined_behaviour(fault.kind); });
}

inline bool has_fault(const Outcome& outcome, Fault::Kind kind) {
  return std::ranges::count(outcome.faults, kind, &Fault::kind) > 0;
}

inline bool did_not_end(const Outcome& outcome) {
  return !outcome.faults.empty() && outcome.faults.back().kind == Fault::Kind::endless_loop;
}

}  // namespace gpulab
