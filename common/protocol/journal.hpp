#pragma once

#include <limits>
#include <string>
#include <vector>

#include "protocol/build.hpp"

// What the simulator writes down for `gpulab trace`. Names and values are text, in the student's
// own names and types. Groups and work-items are counted with dimension 0 fastest.

namespace gpulab {

constexpr uint every_item = std::numeric_limits<uint>::max();
constexpr std::size_t no_buffer = std::numeric_limits<std::size_t>::max();

/// Work-items whose moments are wanted. The first entry that names a work-item counts.
struct Followed {
  std::size_t step = 0;
  uint group = 0;
  /// With `every_item`, the group's values at each barrier are wanted too.
  uint item = every_item;
  /// Of more moments than this, the first and the last ones are kept.
  uint most_moments = 0;
};

/// What a run is asked to write down.
struct Following {
  bool wanted = false;
  std::vector<Followed> items{};
  /// The byte whose origin is wanted, as it is after this step.
  std::size_t buffer = no_buffer;
  std::size_t offset = 0;
  std::size_t after_step = 0;
  /// A launch that is known not to end, so that its start is enough. Larger than any if none.
  std::size_t endless_step = std::numeric_limits<std::size_t>::max();
};

/// Who did something, where in the source, and when.
struct Doer {
  std::size_t step = 0;
  uint group = 0;
  uint item = 0;
  /// An async copy belongs to no single work-item.
  bool whole_group = false;
  /// How many the group has passed.
  uint barriers = 0;
  int line = 0;
  /// Counts the accesses of a run from 1, whoever is followed. 0 for a moment that is no access.
  std::uint64_t time = 0;
};

enum class Flaw : std::uint8_t { none, stray, unset, undefined };

struct Round {
  /// Tells apart two loops on one line.
  uint loop = 0;
  int line = 0;
  /// From 1.
  uint number = 0;

  bool operator==(const Round&) const = default;
};

/// One thing that a work-item does.
struct Moment {
  enum class Kind : std::uint8_t {
    /// A private variable, or a cell of a private array.
    sets,
    reads,
    writes,
    /// An atomic, from `old_value` to `value`.
    updates,
    /// A condition, whose `value` is "true" or "false".
    tests,
    /// A barrier or `wait_group_events`, by `name`.
    waits,
    /// A built-in or a `switch` that has no value to show, by `name`.
    passes,
    /// A helper `function`, with its `value`.
    returns,
    ends,
  };

  Kind kind{};
  Doer by{};
  std::string name{};
  std::string value{};
  std::string old_value{};
  /// The helper function that a variable belongs to. Empty for the kernel's own.
  std::string function{};
  Flaw flaw{};
  bool races = false;
  /// For a read: the writes that it sees, as far as they are known.
  std::vector<Doer> writers{};
  /// The loops around it, from the outermost.
  std::vector<Round> rounds{};
  /// How many moments of its work-item are left out right before it.
  std::uint64_t skipped = 0;
};

/// A read that went into a write.
struct Use {
  /// As the reader names it.
  std::string cell{};
  std::string value{};
  /// An index into the journal's links.
  std::size_t link = 0;
  /// It only helped to pick a cell.
  bool as_index = false;
  bool races = false;
};

/// How a value got into a cell.
struct Link {
  enum class Kind : std::uint8_t {
    written,
    atomic,
    host_scan,
    input,
    constant,
    never_written,
    stray,
    /// It was written too long before the wanted cell to be still known.
    forgotten,
  };

  Kind kind{};
  /// As the writer names it. Empty for a scan on the host.
  std::string cell{};
  std::string value{};
  std::size_t buffer = no_buffer;
  std::int64_t offset = 0;
  Doer by{};
  Flaw flaw{};
  bool races = false;
  std::vector<Use> uses{};
  /// False if it has further uses, which were too many or too long ago.
  bool complete = true;
};

/// An array in local or global memory that a followed group writes to.
struct SharedArray {
  std::string name{};
  Space space{};
  std::size_t buffer = no_buffer;
  std::size_t cell_bytes = 1;
  /// The row length if it is declared with two dimensions, else 0.
  std::size_t columns = 0;
  bool indexed = true;
};

struct Change {
  /// An index into the journal's arrays.
  std::size_t array = 0;
  std::size_t cell = 0;
  std::string value{};
  /// Of the write.
  std::uint64_t time = 0;
  /// It is in global memory, and nothing writes there later.
  bool lasts = false;
};

/// The cells that a group has written since its last barrier.
struct Snapshot {
  std::size_t step = 0;
  uint group = 0;
  /// Of the barrier that it has reached, or 0 at its end.
  int line = 0;
  std::vector<Change> changes{};
};

struct Journal {
  /// One work-item after another, each in its own order.
  std::vector<Moment> moments{};
  /// The wanted cell comes first. Empty if nothing wrote it.
  std::vector<Link> links{};
  std::vector<SharedArray> arrays{};
  /// A group with too many barriers or cells lacks the one at its end.
  std::vector<Snapshot> snapshots{};
};

}  // namespace gpulab
