#include "judge/fault_wording.hpp"

#include <fmt/core.h>

#include "base/text/text.hpp"
#include "judge/naming.hpp"

namespace gpulab {
namespace {

const char* verb_for(Action action) {
  constexpr std::array verbs{
      "reads",           "writes",     "updates atomically",       "branches on it",
      "indexes with it", "waits here", "turns away here, and ends"};
  return verbs.at(static_cast<std::size_t>(action));
}

using Detail = Fault::Detail;

class Wording {
 public:
  Wording(const Fault& fault, const Range& range)
      : fault_(fault),
        range_(range),
        cell_(fault.cell.empty() ? cell_name(fault.variable, fault.offset) : fault.cell) {}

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
    const bool other_round = fault_.detail == Detail::other_round;
    Finding finding{
        .code = Code::divergent_barrier,
        .title = other_round ? "the work-items of a group meet this barrier in different rounds"
                             : "not every work-item of the group reaches this barrier",
        .explanation =
            other_round
                ? "Inside a loop, the whole group must meet a barrier in the same round, or on a "
                  "GPU this may hang or give anything. Take the barrier out of the condition."
                : "A barrier waits for the whole group, so on a GPU this may hang or give "
                  "anything. All work-items must meet the same barriers equally often, "
                  "those beyond the data too: guard their reads and writes, not the barrier."};
    if (fault_.detail == Detail::missed_wait) {
      finding.title = "not every work-item of the group reaches this wait";
      finding.explanation =
          "The group makes an async copy together, so every work-item must reach both the copy "
          "and wait_group_events, with the same arguments.";
    }
    const bool other_waits = fault_.other.action == Action::wait;
    if (fault_.parting_line != 0) {
      finding.excerpts.push_back(
          {fault_.parting_line, who(fault_.other) + (other_waits ? " takes the other way here"
                                                                 : " turns away here, and ends")});
    }
    if (other_waits && !other_round) {
      finding.excerpts.push_back(excerpt(fault_.other));
    }
    finding.excerpts.push_back(excerpt(fault_.actor));
    return finding;
  }

  [[nodiscard]] Finding uninitialised() const {
    const Variable& variable = fault_.variable;
    Finding finding{.code = Code::uninitialised,
                    .title = variable.name == "retval" ? "a function ends without returning a value"
                                                       : cell_ + " is read before it is set",
                    .excerpts = origin_and_use(excerpt(fault_.actor), "unset")};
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

  [[nodiscard]] Finding undefined_value() const {
    const auto [title, advice] = undefined_cause();
    return {.code = Code::undefined,
            .title = title,
            .excerpts =
                origin_and_use({fault_.actor.line, who(fault_.actor) + " does it"}, "undefined"),
            .explanation = fmt::format(
                "OpenCL leaves the result undefined, so it differs from one device to the next. {}",
                advice)};
  }

  [[nodiscard]] Finding bad_event() const {
    const std::vector<Excerpt> call{{fault_.actor.line, ""}};
    if (fault_.detail == Detail::event_unset) {
      return {.code = Code::uninitialised,
              .title = fmt::format("the event {} is used before it is set", cell_),
              .excerpts = call,
              .explanation =
                  "An async copy returns its event, as in e = async_work_group_copy(to, from, n, "
                  "0). Its last argument is 0, or the event of an earlier copy that it joins."};
    }
    return {.code = Code::undefined,
            .title = "nothing waits for the event of this async copy",
            .excerpts = call,
            .explanation =
                "The group ends while the copy may still be under way. Keep the event that the "
                "call returns, and pass it to wait_group_events."};
  }

  [[nodiscard]] Finding endless_loop() const {
    Finding finding{.code = Code::timeout,
                    .title = "this loop does not end",
                    .excerpts = {{fault_.actor.line, who(fault_.actor) + " is still in it"}}};
    if (fault_.detail == Detail::too_long) {
      finding.title = "the kernel runs too long, and was stopped here";
      finding.explanation =
          "It may end in time, but it has already taken far more steps than this case needs. Does "
          "each work-item do only its own share? Does each round come closer to the end?";
    } else if (fault_.detail == Detail::waits_in_vain) {
      finding.explanation =
          "Its condition reads memory that nobody is left to change. A work-item that has ended or "
          "waits at a barrier cannot, and another group may not start before this one ends.";
    } else {
      finding.explanation =
          "The values that decide it stay the same or repeat, or its condition is always true. A "
          "narrow counter wraps round, an unsigned value is never below 0, and a negative one "
          "never shifts to 0.";
    }
    return finding;
  }

  [[nodiscard]] Finding left_row() const {
    return {.code = Code::out_of_bounds,
            .severity = Severity::warning,
            .title = fmt::format("an index leaves its row in {}: the row has {}", cell_,
                                 count_of(fault_.row_length, "cell")),
            .excerpts = {excerpt(fault_.actor)},
            .explanation = fmt::format(
                "The access lands elsewhere in {}, and a compiler may assume that this never "
                "happens. Make the row longer. To count across rows on purpose, cast the array to "
                "a pointer to its cells.",
                fault_.variable.name)};
  }

  [[nodiscard]] Finding input_write() const {
    return {.code = Code::input_modified,
            .title = fmt::format("the input {} is changed", cell_),
            .excerpts = {excerpt(fault_.actor)},
            .explanation = "The host still needs its input. Work in private or local memory."};
  }

 private:
  /// Where a value without a meaning arose and, on another line, where it had an effect.
  [[nodiscard]] std::vector<Excerpt> origin_and_use(Excerpt origin, const char* kind) const {
    std::vector<Excerpt> excerpts{std::move(origin)};
    if (fault_.other.line != fault_.actor.line) {
      excerpts.push_back(
          fault_.other.action == Action::write
              ? Excerpt{fault_.other.line, fmt::format("the {} value reaches global memory", kind)}
              : excerpt(fault_.other));
    }
    return excerpts;
  }

  /// A title and a cure.
  [[nodiscard]] std::pair<const char*, const char*> undefined_cause() const {
    switch (fault_.detail) {
      case Detail::division_by_zero:
        return {"integer division by zero", "Test the divisor before you use the result."};
      case Detail::division_overflow:
        return {"the lowest integer of a type is divided by -1",
                "The quotient does not fit the type, so use a wider one."};
      case Detail::conversion:
        return {"a float is converted to an integer type that cannot hold it",
                "A conversion with _sat, such as convert_uchar_sat, gives the nearest value that "
                "fits, and 0 for NaN."};
      case Detail::outside_image:
        return {"the coordinates lie outside the image",
                "Guard the access. For a read, a sampler with CLK_ADDRESS_CLAMP_TO_EDGE does too."};
      case Detail::image_channel:
        return {"the built-in does not fit the image's channel type",
                "The letter at the end of its name must say what the image holds: f, i or ui."};
      case Detail::image_sampler:
        return {"the sampler does not fit this read",
                "Integer coordinates take no normalising and no repeating, and only floats can be "
                "filtered."};
      default:
        return {"this constant expression has no defined value",
                "Look for a division by zero, or a float that does not fit its integer type."};
    }
  }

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
    if (fault_.detail == Detail::never_waited) {
      return "An async copy may run at any time from its call until wait_group_events returns, and "
             "no such call ever gets the event of this copy. Keep the event, and wait for it.";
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
    if (fault_.row_length != 0) {
      return fmt::format("The row has only {}.", count_of(fault_.row_length, "cell"));
    }
    if (fault_.actor.whole_group) {
      return "Check the start and the length of the copy. The length counts cells, not bytes, and "
             "an unsigned difference that would be negative is a vast number.";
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
  constexpr std::array wordings{&Wording::endless_loop,
                                &Wording::divergent_barrier,
                                &Wording::out_of_bounds,
                                &Wording::misaligned,
                                &Wording::race,
                                &Wording::uninitialised,
                                &Wording::undefined_value,
                                &Wording::bad_event,
                                &Wording::input_write,
                                &Wording::same_value_write,
                                &Wording::left_row};
  Finding finding = (Wording(fault, range).*wordings.at(static_cast<std::size_t>(fault.kind)))();
  finding.line = fault.actor.line;
  return finding;
}

}  // namespace gpulab
