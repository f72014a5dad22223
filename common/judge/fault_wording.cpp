#include "judge/fault_wording.hpp"

#include <fmt/core.h>

#include "base/text/text.hpp"
#include "judge/fault_causes.hpp"
#include "judge/naming.hpp"

namespace gpulab {
namespace {

const char* verb_for(Action action) {
  constexpr std::array verbs{"reads",
                             "writes",
                             "updates atomically",
                             "branches on it",
                             "indexes with it",
                             "waits here",
                             "takes the other branch here, and ends"};
  return verbs.at(static_cast<std::size_t>(action));
}

using Detail = Fault::Detail;

class Wording {
 public:
  Wording(const Fault& fault, const Range& range, const Scene& scene)
      : fault_(fault),
        range_(range),
        scene_(scene),
        cell_(fault.cell.empty() ? cell_name(fault.variable, fault.offset) : fault.cell) {}

  [[nodiscard]] Finding race() const {
    return {.code = Code::race,
            .title = "data race on " + cell_,
            .excerpts = {excerpt(fault_.other), excerpt(fault_.actor)},
            .explanation = race_cause(fault_, range_, scene_)};
  }

  [[nodiscard]] Finding same_value_write() const {
    return {.code = Code::race,
            .severity = Severity::note,
            .title = "several work-items store the same value in " + cell_,
            .excerpts = {excerpt(fault_.other), excerpt(fault_.actor)},
            .explanation = "That costs no points by itself, but one store would be enough."};
  }

  [[nodiscard]] Finding out_of_bounds() const {
    const Variable& variable = fault_.variable;
    const char* deed = fault_.actor.action == Action::read ? "read" : "write";
    if (variable.name.empty()) {
      return {
          .code = Code::out_of_bounds,
          .title = fmt::format("{} far outside every buffer", deed),
          .excerpts = {excerpt(fault_.actor)},
          .explanation = "The pointer is null or was never set, or the index is extremely large."};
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
            .explanation = bounds_cause(fault_, scene_) +
                           " A GPU may crash on this access or damage other data, even if the "
                           "value is never used."};
  }

  [[nodiscard]] Finding misaligned() const {
    return {.code = Code::out_of_bounds,
            .title = "misaligned access at " + cell_,
            .excerpts = {excerpt(fault_.actor)},
            .explanation =
                "The address in a pointer must be a multiple of the size of its type, or a GPU "
                "stops the kernel. vload and vstore accept the address of any element."};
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
        .title = other_round ? "the work-items of a group reach this barrier in different rounds"
                             : "not every work-item of the group reaches this barrier",
        .explanation = other_round ? "Inside a loop, the whole group must reach a barrier in the "
                                     "same round. Otherwise a GPU may hang or give wrong results. "
                                     "Take the barrier out of the condition."
                                   : "A barrier waits for the whole group, so on a GPU this may "
                                     "hang or give wrong results. All work-items must reach the "
                                     "same barriers, the same number of times."};
    if (!other_round &&
        (scene_.is_spare(fault_.actor.global_id) || scene_.is_spare(fault_.other.global_id))) {
      finding.explanation +=
          " This includes those past the end of the data. Guard their reads and writes, not the "
          "barrier.";
    }
    if (fault_.detail == Detail::missed_wait) {
      finding.title = "not every work-item of the group reaches this wait";
      finding.explanation =
          "The group makes an async copy together, so every work-item must reach both the copy "
          "and wait_group_events, with the same arguments.";
    }
    const bool other_waits = fault_.other.action == Action::wait;
    if (fault_.parting_line != 0) {
      finding.excerpts.push_back(
          {fault_.parting_line,
           who(fault_.other) + (other_waits ? " takes the other branch here"
                                            : " takes the other branch here, and ends")});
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
    finding.explanation = unset_cause(fault_, range_, scene_);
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
                "The group ends while the copy may still be running. Keep the event that the call "
                "returns, and pass it to wait_group_events."};
  }

  [[nodiscard]] Finding endless_loop() const {
    Finding finding{.code = Code::timeout,
                    .title = "this loop does not end",
                    .excerpts = {{fault_.actor.line, who(fault_.actor) + " is still in it"}}};
    if (fault_.detail == Detail::too_long) {
      finding.title = "the kernel runs too long, and was stopped here";
      finding.explanation =
          "It might end later, but it has already taken far more steps than this case needs. Does "
          "each work-item do only its own share? Does each round bring the loop closer to its end?";
    } else if (fault_.detail == Detail::waits_in_vain) {
      finding.explanation =
          "Its condition reads memory that no other work-item can still change. A work-item that "
          "has ended or waits at a barrier cannot change it, and another group may not start "
          "before this one ends.";
    } else {
      finding.explanation = loop_cause(fault_, scene_);
    }
    return finding;
  }

  [[nodiscard]] Finding left_row() const {
    return {.code = Code::out_of_bounds,
            .severity = Severity::warning,
            .title = fmt::format("an index is outside its row in {}: the row has {}", cell_,
                                 count_of(fault_.row_length, "cell")),
            .excerpts = {excerpt(fault_.actor)},
            .explanation =
                fmt::format("The access goes to another part of {}, and a compiler may assume that "
                            "this never happens. Check the index and the row's length. To index "
                            "across rows on purpose, cast the array to a pointer to its cells.",
                            fault_.variable.name)};
  }

  [[nodiscard]] Finding input_write() const {
    return {.code = Code::input_modified,
            .title = fmt::format("the input {} is changed", cell_),
            .excerpts = {excerpt(fault_.actor)},
            .explanation =
                "The host still needs its input. Write only to the outputs, and keep other values "
                "in variables of your own."};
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
  [[nodiscard]] std::pair<const char*, std::string> undefined_cause() const {
    switch (fault_.detail) {
      case Detail::division_by_zero:
        return {"integer division by zero", "Test the divisor before you use the result."};
      case Detail::division_overflow:
        return {"the lowest integer of a type is divided by -1",
                "The quotient does not fit the type, so use a wider one."};
      case Detail::conversion:
        return {"a float is converted to an integer type that cannot hold it",
                conversion_cause(fault_, scene_)};
      case Detail::outside_image:
        return {
            "the coordinates are outside the image",
            // No sampler applies to a write, even if its line also reads.
            fault_.actor.action != Action::write && scene_.mentions("read_image", fault_.actor.line)
                ? "Guard the access, or use a sampler with CLK_ADDRESS_CLAMP_TO_EDGE."
                : "Guard the access."};
      case Detail::image_channel:
        return {"the built-in does not match the image's channel type",
                "The letter at the end of its name must say what the image holds: f, i or ui."};
      case Detail::image_sampler:
        return {"the sampler cannot be used for this read",
                "Integer coordinates cannot be normalised or repeated, and only floats can be "
                "filtered."};
      default:
        return {"this constant expression has no defined value",
                scene_.mentions("/", fault_.actor.line) || scene_.mentions("%", fault_.actor.line)
                    ? "Check the divisor, and whether the result fits its type."
                    : "Check whether the value fits its type."};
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

  const Fault& fault_;
  const Range& range_;
  const Scene& scene_;
  std::string cell_;
};

}  // namespace

Finding word_fault(const Fault& fault, const Range& range, const Scene& scene) {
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
  Finding finding =
      (Wording(fault, range, scene).*wordings.at(static_cast<std::size_t>(fault.kind)))();
  finding.line = fault.actor.line;
  return finding;
}

}  // namespace gpulab
