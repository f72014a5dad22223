#include "judge/fault_wording.hpp"

#include <fmt/core.h>

#include "judge/naming.hpp"
#include "text/text.hpp"

namespace gpulab {
namespace {

const char* verb_for(Action action) {
  constexpr std::array verbs{
      "reads",           "writes",     "updates atomically",       "branches on it",
      "indexes with it", "waits here", "turns away here, and ends"};
  return verbs.at(static_cast<std::size_t>(action));
}

class Wording {
 public:
  Wording(const Fault& fault, const Range& range)
      : fault_(fault), range_(range), cell_(cell_name(fault.variable, fault.offset)) {}

  [[nodiscard]] Finding race() const {
    return {.code = Code::race,
            .title = "data race on " + cell_,
            .excerpts = {excerpt(fault_.other), excerpt(fault_.actor)},
            .explanation = race_cause()};
  }

  [[nodiscard]] Finding same_value_write() const {
    return {.code = Code::race,
            .severity = Severity::note,
            .title = "several work-items store the same value in " + cell_,
            .excerpts = {excerpt(fault_.other), excerpt(fault_.actor)},
            .explanation = "That does no harm and costs no points, but one store would do."};
  }

  [[nodiscard]] Finding out_of_bounds() const {
    const Variable& variable = fault_.variable;
    const char* deed = fault_.actor.action == Action::read ? "read" : "write";
    if (variable.name.empty()) {
      return {.code = Code::out_of_bounds,
              .title = fmt::format("{} far outside every buffer", deed),
              .excerpts = {excerpt(fault_.actor)},
              .explanation = "The pointer is null or was never set, or the index is vast."};
    }
    const std::size_t cells = variable.bytes / variable.element_bytes;
    const std::string extent =
        variable.columns == 0
            ? count_of(cells, "cell")
            : fmt::format("{} by {} cells", cells / variable.columns, variable.columns);
    return {.code = Code::out_of_bounds,
            .title = fmt::format("out-of-bounds {} of {}: {} has {}", deed, cell_, variable.name,
                                 extent),
            .excerpts = {excerpt(fault_.actor)},
            .explanation =
                bounds_cause() +
                " A GPU may crash on it or spoil other data, even where the value goes unused."};
  }

  [[nodiscard]] Finding misaligned() const {
    return {.code = Code::out_of_bounds,
            .title = "misaligned access at " + cell_,
            .excerpts = {excerpt(fault_.actor)},
            .explanation =
                "A pointer to a type must be a multiple of that type's size, or a GPU "
                "stops the kernel. vload and vstore take any element's address."};
  }

  [[nodiscard]] Finding divergent_barrier() const {
    if (fault_.actor.whole_group) {
      return {.code = Code::divergent_barrier,
              .title = "the work-items of a group do not all make the same async copy",
              .excerpts = {{fault_.actor.line, ""}},
              .explanation =
                  "The group makes the copy together, so every work-item must reach the "
                  "call, with the same arguments."};
    }
    return {.code = Code::divergent_barrier,
            .title = "not every work-item of the group reaches this barrier",
            .excerpts = {excerpt(fault_.other), excerpt(fault_.actor)},
            .explanation =
                "A barrier waits for the whole group, so on a GPU this may hang or give "
                "anything. All work-items must meet the same barriers equally often, "
                "those beyond the data too: guard their reads and writes, not the barrier."};
  }

  [[nodiscard]] Finding uninitialised() const {
    const Variable& variable = fault_.variable;
    Finding finding{.code = Code::uninitialised,
                    .title = variable.name == "retval" ? "a function ends without returning a value"
                                                       : cell_ + " is read before it is set",
                    .excerpts = {excerpt(fault_.actor)}};
    if (fault_.other.line != fault_.actor.line) {
      finding.excerpts.push_back(
          fault_.other.action == Action::write
              ? Excerpt{fault_.other.line, "the unset value reaches global memory"}
              : excerpt(fault_.other));
    }
    finding.explanation =
        variable.space == Space::local
            ? "Local memory starts with whatever the last group left in it. Set each cell that is "
              "read, also those of work-items beyond the data."
        : variable.space == Space::global ? "The host does not clear this buffer. Build the value "
                                            "in a private variable, then store it."
                                          : "A private variable starts with whatever its register "
                                            "held. Give it a value on every path.";
    return finding;
  }

  [[nodiscard]] Finding endless_loop() const {
    return {.code = Code::timeout,
            .title = "this loop does not end",
            .excerpts = {{fault_.actor.line, who(fault_.actor) + " is still in it"}},
            .explanation =
                "The simulator gave up after millions of instructions on a small case. "
                "Does each round come closer to the end? A narrow counter wraps round, an unsigned "
                "value is never below 0, a negative one never shifts to 0, and no group can wait "
                "for another."};
  }

  [[nodiscard]] Finding input_write() const {
    return {.code = Code::input_modified,
            .title = fmt::format("the input {} is changed", cell_),
            .excerpts = {excerpt(fault_.actor)},
            .explanation = "The host still needs its input. Work in private or local memory."};
  }

 private:
  [[nodiscard]] bool across_groups() const {
    const bool two_sided =
        fault_.kind == Fault::Kind::race || fault_.kind == Fault::Kind::same_value_write;
    return two_sided && fault_.actor.group_id != fault_.other.group_id;
  }

  [[nodiscard]] std::string who(const Actor& actor) const {
    const std::string name = actor.whole_group
                                 ? "the async copy"
                                 : "work-item " + id_text(actor.global_id, range_.dimensions);
    return across_groups() ? name + " of group " + id_text(actor.group_id, range_.dimensions)
                           : name;
  }

  [[nodiscard]] Excerpt excerpt(const Actor& actor) const {
    return {actor.line, who(actor) + " " + verb_for(actor.action)};
  }

  [[nodiscard]] std::string race_cause() const {
    const Actor& earlier = fault_.other;
    const Actor& later = fault_.actor;
    const bool local = fault_.variable.space == Space::local;
    if (across_groups()) {
      return "They are in different work-groups, and no barrier orders two groups: these run in "
             "any order, or at once. Only the end of a launch orders them. Give each cell one "
             "owner, "
             "or let every access to it be atomic.";
    }
    if (fault_.barrier_line != 0) {
      return fmt::format(
          "The barrier on line {} lies between the two, but without {} it does not order {} "
          "memory.",
          fault_.barrier_line, local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE",
          name_of(fault_.variable.space));
    }
    if (earlier.whole_group || later.whole_group) {
      return "An async copy may run at any time from its call until wait_group_events returns, and "
             "it does not wait for other work-items: that takes a barrier before the call.";
    }
    if (local && !fault_.variable.indexed && earlier.action == Action::write &&
        later.action == Action::write) {
      return "A local variable is one cell that the whole group shares. If each work-item needs "
             "its own, declare it without \"local\".";
    }
    if (earlier.line == later.line &&
        (earlier.action == Action::atomic || later.action == Action::atomic)) {
      return "An atomic protects only what it does itself, not a plain access beside it. Let one "
             "atomic do the whole update.";
    }
    if (earlier.action == Action::write && later.action == Action::write) {
      return "No barrier lies between the two, so on a GPU either value may be the one that stays. "
             "Give each cell one owner.";
    }
    if (earlier.line == later.line && later.action == Action::write) {
      return "Both run this line at once, so a GPU may do their reads and writes in any order. "
             "Where they update one cell, that takes an atomic; where one reads what the other "
             "overwrites, it takes a barrier between reading and writing, or a second array.";
    }
    if (later.action == Action::read) {
      return "No barrier lies between the two, so on a GPU the read may come first.";
    }
    return earlier.action == Action::read
               ? "No barrier lies between the two, so on a GPU the cell may be overwritten before "
                 "it is read."
               : "No barrier lies between the two, so on a GPU either may come last.";
  }

  [[nodiscard]] std::string bounds_cause() const {
    constexpr std::int64_t wrapped_index = std::int64_t{1} << 31U;
    if (fault_.offset < 0) {
      return "The index is negative.";
    }
    if (fault_.offset / static_cast<std::int64_t>(fault_.variable.element_bytes) >= wrapped_index) {
      return "An index so large is a negative one that wrapped round in an unsigned type.";
    }
    const bool first_item = fault_.actor.global_id == range_.offset && fault_.actor.line != 0;
    return fault_.variable.space == Space::global && !first_item
               ? "A launch is rounded up to whole groups, so check both the guard and the index."
               : "Check the index against the array's size.";
  }

  const Fault& fault_;
  const Range& range_;
  std::string cell_;
};

}  // namespace

Finding word_fault(const Fault& fault, const Range& range) {
  // In the order of `Fault::Kind`.
  constexpr std::array wordings{&Wording::endless_loop,  &Wording::divergent_barrier,
                                &Wording::out_of_bounds, &Wording::misaligned,
                                &Wording::race,          &Wording::uninitialised,
                                &Wording::input_write,   &Wording::same_value_write};
  Finding finding = (Wording(fault, range).*wordings.at(static_cast<std::size_t>(fault.kind)))();
  finding.line = fault.actor.line;
  return finding;
}

}  // namespace gpulab
