#include <fmt/core.h>

#include <algorithm>

#include "judge/fault_causes.hpp"
#include "protocol/warp_costs.hpp"

namespace gpulab {
namespace {

class RaceCause {
 public:
  RaceCause(const Fault& fault, const Range& range, const Scene& scene)
      : fault_(fault), range_(range), scene_(scene) {}

  [[nodiscard]] std::string text() const {
    // From the most particular cause to the most general.
    for (const auto cause :
         {&RaceCause::two_groups, &RaceCause::async_copy, &RaceCause::beside_atomic,
          &RaceCause::shared_variable, &RaceCause::lost_update, &RaceCause::wrong_flag,
          &RaceCause::fence_for_barrier, &RaceCause::trusted_warp, &RaceCause::other_round}) {
      if (std::string found = (this->*cause)(); !found.empty()) {
        return found;
      }
    }
    return no_barrier();
  }

 private:
  using Kind = Suspect::Kind;

  [[nodiscard]] std::string two_groups() const {
    if (fault_.actor.group_id == fault_.other.group_id) {
      return {};
    }
    const std::string why =
        "They are in different work-groups, and no barrier orders two groups. Groups run in any "
        "order, or at the same time. Only the end of a launch orders them.";
    if (involves(Action::atomic) && involves(Action::write)) {
      return why + " So the plain write may overwrite what the other group has added.";
    }
    if (update(Kind::shared_update) || update(Kind::own_update)) {
      return why +
             " Let only one work-item write each cell. If all groups must add to it, use an "
             "atomic.";
    }
    return both(Action::write) ? why + " Let only one work-item write each cell." : why;
  }

  [[nodiscard]] std::string async_copy() const {
    const std::string why =
        "An async copy may run at any time from its call until wait_group_events returns";
    if (fault_.detail == Fault::Detail::never_waited) {
      return why +
             ", and no such call ever gets the event of this copy. Keep the event, and wait for "
             "it.";
    }
    if (fault_.other.whole_group) {
      return why + ". Wait for its event before you touch these cells.";
    }
    if (fault_.actor.whole_group) {
      return why + ", and it does not wait for other work-items" +
             (scene_.forbids_barriers() ? "." : ". For that, put a barrier before the call.");
    }
    return {};
  }

  [[nodiscard]] std::string beside_atomic() const {
    return on_one_line() && involves(Action::atomic) && involves(Action::read)
               ? "An atomic protects only its own access, not a plain read or write of the same "
                 "cell. Let one atomic do the whole update."
               : "";
  }

  [[nodiscard]] std::string shared_variable() const {
    const bool changed_by_both =
        both(Action::write) || update(Kind::shared_update) || update(Kind::shared_float_update);
    if (fault_.variable.space != Space::local || !changed_by_both) {
      return {};
    }
    if (fault_.variable.indexed) {
      const bool is_used_as_private =
          both(Action::write) && on_one_line() && scene_.evidence != nullptr &&
          !scene_.mentions("get_local_id") && !scene_.mentions("barrier");
      return is_used_as_private ? "The whole group shares one copy of a local array. If each "
                                  "work-item needs its own, declare it without \"local\"."
                                : "";
    }
    return std::string(
               "A local variable is one cell that the whole group shares. If each work-item needs "
               "its own, declare it without \"local\".") +
           (update(Kind::shared_update) ? " If all must add to this one, use an atomic." : "");
  }

  [[nodiscard]] std::string lost_update() const {
    const std::string why =
        "Both read the cell, change the value and write it back. If both read before either "
        "writes, one change is lost. ";
    if (update(Kind::shared_float_update)) {
      return why +
             "Let only one work-item write each cell. OpenCL 1.2 has no atomic that adds floats.";
    }
    if (update(Kind::own_update) && fault_.variable.space == Space::global &&
        fault_.loop_line == 0) {
      return why + "Let only one work-item write each cell.";
    }
    return update(Kind::shared_update) ? why +
                                             "Let only one work-item write each cell. If several "
                                             "must add to it, use an atomic."
                                       : "";
  }

  [[nodiscard]] std::string wrong_flag() const {
    if (fault_.barrier_line == 0) {
      return {};
    }
    return fmt::format(
        "The barrier on line {} lies between the two, but without {} it does not order {} "
        "memory.",
        fault_.barrier_line,
        fault_.variable.space == Space::local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE",
        name_of(fault_.variable.space));
  }

  [[nodiscard]] std::string fence_for_barrier() const {
    const Suspect* fence = scene_.suspect(Kind::fence, [&](const Suspect& candidate) {
      if (fault_.loop_line != 0) {
        return candidate.loop_line == fault_.loop_line;
      }
      return candidate.line >= std::min(fault_.actor.line, fault_.other.line) &&
             candidate.line <= std::max(fault_.actor.line, fault_.other.line);
    });
    if (fence == nullptr) {
      return {};
    }
    return fmt::format(
        "The {} on line {} is not a barrier. It keeps one work-item's own accesses in order, but "
        "it does not make other work-items wait.{}",
        fence->name, fence->line, scene_.forbids_barriers() ? "" : " Use barrier instead.");
  }

  [[nodiscard]] std::string trusted_warp() const {
    const bool is_volatile = scene_.suspect(Kind::volatile_access, [&](const Suspect& access) {
      return access.line == fault_.actor.line || access.line == fault_.other.line;
    }) != nullptr;
    const bool singles_out_warp = scene_.suspect(Kind::warp_test, [&](const Suspect& test) {
      // A test further down can only matter as part of the loop.
      return test.line <= std::max(fault_.actor.line, fault_.other.line) ||
             (test.loop_line != 0 && test.loop_line == fault_.loop_line);
    }) != nullptr;
    if ((!is_volatile && !singles_out_warp) || warp_of(fault_.actor) != warp_of(fault_.other) ||
        both(Action::write)) {
      return {};
    }
    return fmt::format(
        "The two are in one warp, but OpenCL does not promise that the work-items of a warp run "
        "each instruction together. On newer GPUs, one can get ahead of another.{}{}",
        is_volatile ? " A volatile pointer does not make other work-items wait." : "",
        scene_.forbids_barriers() ? "" : " They need a barrier between these accesses too.");
  }

  [[nodiscard]] std::string other_round() const {
    if (fault_.loop_line == 0) {
      return {};
    }
    std::string why = fmt::format(
        "They are in different rounds of the loop on line {}. No barrier lies between the later "
        "access of one round and the earlier access of the next, so one work-item can start the "
        "next round while another is still in this one.",
        fault_.loop_line);
    if (fault_.bypassed_barrier_line == 0) {
      return why;
    }
    return fmt::format(
        "{} The barrier on line {} orders them only within a round, so add one more barrier.", why,
        fault_.bypassed_barrier_line);
  }

  [[nodiscard]] std::string no_barrier() const {
    std::string why = "No barrier lies between the two";
    if (scene_.forbids_barriers()) {
      why = "Nothing orders the two";
    } else if (fault_.bypassed_barrier_line != 0) {
      why = fmt::format("The barrier on line {} is not run between these two accesses",
                        fault_.bypassed_barrier_line);
    }
    if (both(Action::write)) {
      return why + ", so on a GPU either value may end up in the cell." +
             (on_one_line() ? " Let only one work-item write each cell." : "");
    }
    if (on_one_line() && fault_.actor.action == Action::write && involves(Action::read)) {
      return std::string(
                 "Both run this line at the same time, so one may overwrite the cell before the "
                 "other has read it.") +
             (scene_.forbids_barriers()
                  ? ""
                  : " Read into a private variable first, and write after a barrier.");
    }
    if (fault_.actor.action == Action::read) {
      return why + ", so on a GPU the read may come first.";
    }
    return why + (fault_.other.action == Action::read
                      ? ", so on a GPU the cell may be overwritten before it is read."
                      : ", so on a GPU either may come last.");
  }

  [[nodiscard]] bool on_one_line() const { return fault_.actor.line == fault_.other.line; }
  [[nodiscard]] bool involves(Action action) const {
    return fault_.actor.action == action || fault_.other.action == action;
  }
  [[nodiscard]] bool both(Action action) const {
    return fault_.actor.action == action && fault_.other.action == action;
  }

  /// Whether both accesses belong to one such update.
  [[nodiscard]] bool update(Kind kind) const {
    return on_one_line() && scene_.suspect(kind, [&](const Suspect& candidate) {
      return candidate.line == fault_.actor.line && candidate.name == fault_.variable.name;
    }) != nullptr;
  }

  [[nodiscard]] std::size_t warp_of(const Actor& actor) const {
    std::size_t item = 0;
    for (std::size_t axis = 3; axis-- > 0;) {
      item = item * range_.local[axis] +
             (actor.global_id[axis] - range_.offset[axis]) % range_.local[axis];
    }
    return item / warp_size;
  }

  const Fault& fault_;
  const Range& range_;
  const Scene& scene_;
};

}  // namespace

std::string race_cause(const Fault& fault, const Range& range, const Scene& scene) {
  return RaceCause(fault, range, scene).text();
}

}  // namespace gpulab
