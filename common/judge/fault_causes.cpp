#include "judge/fault_causes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"

namespace gpulab {
namespace {

bool guards_low_side(const Suspect& suspect) { return suspect.name != "min"; }

std::string wrapped_index_cause(const Scene& scene) {
  const Suspect* guard = scene.suspect(Suspect::Kind::unsigned_below_zero, guards_low_side);
  return guard == nullptr
             ? ""
             : fmt::format(
                   " On line {}, {} works on an unsigned value, which is never below 0. Use int.",
                   guard->line, guard->name);
}

/// Whether in all cases only spare work-items leave this buffer. With a wrong stride others do too.
bool only_spare_items_stray(const Fault& fault, const Scene& scene) {
  if (!scene.is_spare(fault.actor.global_id) || scene.evidence->simulator == nullptr) {
    return false;
  }
  return std::ranges::all_of(scene.evidence->simulator->outcomes, [&](const auto& run) {
    return std::ranges::all_of(run.second.faults, [&](const Fault& other) {
      return other.kind != fault.kind || other.variable.name != fault.variable.name ||
             Scene{scene.evidence, &scene.evidence->trial(run.first), other.step}.is_spare(
                 other.actor.global_id);
    });
  });
}

/// Whether the code has a number where it should ask for the group's size.
bool assumes_group_size(const Scene& scene) {
  if (scene.evidence == nullptr || scene.evidence->kind.exercise.has_launch_code ||
      scene.mentions("get_local_size")) {
    return false;
  }
  const std::vector<Argument>& arguments = scene.trial->plan().steps.at(scene.step).arguments;
  return std::ranges::count(arguments, Argument::Kind::local, &Argument::kind) > 0 &&
         std::ranges::any_of(std::array{"32", "64", "128", "256", "512"}, [&](const char* size) {
           return scene.evidence->source.line_with(size) != 0;
         });
}

}  // namespace

std::string bounds_cause(const Fault& fault, const Scene& scene) {
  constexpr std::int64_t wrapped_index = std::int64_t{1} << 31U;
  const std::int64_t index = fault.offset / static_cast<std::int64_t>(fault.variable.element_bytes);
  const auto on_this_line = [&](const Suspect& suspect) {
    return suspect.line == fault.actor.line;
  };
  if (fault.offset < 0) {
    return index >= -128 && scene.suspect(Suspect::Kind::signed_byte_index, on_this_line) != nullptr
               ? "The index is negative: a char is signed, so the byte 200 is -56. Use uchar."
               : "The index is negative." + wrapped_index_cause(scene);
  }
  if (index >= wrapped_index) {
    return "An index so large is a negative one that wrapped around in an unsigned type." +
           wrapped_index_cause(scene);
  }
  if (fault.row_length != 0) {
    return fmt::format("The row has only {}.", count_of(fault.row_length, "cell"));
  }
  if (fault.actor.whole_group) {
    return std::string("Check the start and the length of the copy.") +
           (scene.mentions("sizeof")  ? " The length counts cells, not bytes."
            : scene.has_spare_items() ? " The last group has fewer values than work-items."
                                      : "");
  }
  if (fault.variable.space == Space::global && only_spare_items_stray(fault, scene)) {
    return "A launch is rounded up to whole groups, so check both the guard and the index.";
  }
  if (const Suspect* cast = scene.suspect(Suspect::Kind::pointer_to_three_lanes);
      cast != nullptr && fault.variable.space == Space::global) {
    return fmt::format(
        "A vector of three lanes takes as much memory as one of four, so the pointer on line {} "
        "skips every fourth value. vload3 reads packed values.",
        cast->line);
  }
  if (fault.variable.space == Space::local && assumes_group_size(scene)) {
    return "The group size varies from case to case, and the code never calls get_local_size(0).";
  }
  return "Check how the index is computed, and compare it with the array's size.";
}

std::string unset_cause(const Fault& fault, const Range& range, const Scene& scene) {
  const Variable& variable = fault.variable;
  const auto is_this_variable = [&](const Suspect& suspect) {
    return suspect.name == variable.name;
  };
  if (variable.name == "retval") {
    return "Each path through it must end with a return.";
  }
  if (variable.space == Space::global) {
    const bool own_cell = scene.suspect(Suspect::Kind::own_update, is_this_variable) != nullptr;
    return std::string("The host does not clear this buffer") +
           (scene.mentions("atom", fault.actor.line)
                ? ", and an atomic uses the value that the cell held before."
            : own_cell ? ". If only one work-item writes the cell, compute the value in a private "
                         "variable, then store it."
                       : ", so a cell has no value until a kernel writes it.");
  }
  if (variable.space != Space::local) {
    return "A private variable starts with whatever its register held. Give it a value on every "
           "path.";
  }
  const std::string why = "Local memory starts with whatever the last group left in it.";
  const std::size_t items = volume(range.local);
  const std::size_t cells = variable.bytes / variable.element_bytes;
  const std::size_t cell = static_cast<std::size_t>(fault.offset) / variable.element_bytes;
  // A tile may be larger than its group only for padding, which nobody reads.
  const bool is_beyond_the_group =
      variable.columns == 0 || range.dimensions == 1
          ? cell >= items
          : cell % variable.columns >= range.local[0] || cell / variable.columns >= range.local[1];
  if (const Suspect* store = scene.suspect(Suspect::Kind::one_cell_each, is_this_variable);
      store != nullptr && cells > items && is_beyond_the_group) {
    return fmt::format(
        "{} Line {} sets one cell for each work-item, but the group has {} and {} has {} cells. "
        "If all are needed, let each work-item set several, in a loop that steps by the group "
        "size. If not, check the index of the read.",
        why, store->line, count_of(items, "work-item"), variable.name, cells);
  }
  const bool is_set_at_all =
      scene.suspect(Suspect::Kind::one_cell_each, is_this_variable) != nullptr ||
      !scene.mentions("atom");
  return why + (is_set_at_all && variable.indexed && scene.has_spare_items()
                    ? " Set each cell that is read, including those of work-items past the end of "
                      "the data."
                    : " Set each cell that is read.");
}

std::string loop_cause(const Fault& fault, const Scene& scene) {
  const auto in_loop = [&](Suspect::Kind kind) {
    return scene.suspect(kind, [&](const Suspect& suspect) {
      return suspect.loop_line == fault.actor.line &&
             (kind == Suspect::Kind::unsigned_below_zero
                  ? suspect.line == fault.actor.line && guards_low_side(suspect)
                  : scene.mentions(suspect.name, fault.actor.line));
    });
  };
  std::string why =
      "The values in its condition stay the same or repeat, or its condition is always true.";
  if (in_loop(Suspect::Kind::unsigned_below_zero) != nullptr) {
    why += " An unsigned value is never below 0.";
  } else if (const Suspect* shift = in_loop(Suspect::Kind::signed_shift)) {
    why += fmt::format(" {} is signed, and a negative value never shifts to 0.", shift->name);
  } else if (const Suspect* counter = in_loop(Suspect::Kind::narrow_counter)) {
    why += fmt::format(" The type of {} has too few bits, so the value wraps around. Use uint.",
                       counter->name);
  }
  return why;
}

std::string conversion_cause(const Fault& fault, const Scene& scene) {
  if (scene.suspect(Suspect::Kind::converted_bits) != nullptr) {
    return "A conversion keeps a float's value. To get its bits, use as_uint.";
  }
  if (const Suspect* detour = scene.suspect(Suspect::Kind::integer_in_float);
      detour != nullptr && scene.is_all_integers() && !scene.mentions("uchar") &&
      detour->line <= fault.actor.line) {
    return fmt::format(
        "Line {} puts an integer into a float, which rounds whole numbers above 16777216 and does "
        "not wrap around. Keep the value in an integer type.",
        detour->line);
  }
  return "A conversion with _sat, such as convert_uchar_sat, gives the nearest value that fits, "
         "and 0 for NaN.";
}

}  // namespace gpulab
