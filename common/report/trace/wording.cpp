#include "report/trace/wording.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "judge/naming.hpp"

namespace gpulab {

const Range& range_of(const FollowedCase& run, const Doer& by) {
  return run.trial.plan().steps.at(by.step).range;
}

std::string global_id_text(const FollowedCase& run, const Doer& by) {
  const Range& range = range_of(run, by);
  return id_text(ids_of(range, by.group, by.item).global, range.dimensions);
}

std::string doer_text(const FollowedCase& run, const Doer& by, std::size_t seen_from) {
  const Range& range = range_of(run, by);
  return fmt::format(
      "{} on line {}{}",
      by.whole_group
          ? "the async copy of group " + id_text(ids_of(range, by.group, 0).group, range.dimensions)
          : "work-item " + global_id_text(run, by),
      by.line,
      by.step == seen_from
          ? ""
          : fmt::format(" in launch {}", launch_number_of(run.trial.plan(), by.step)));
}

std::string launch_title(const FollowedCase& run, std::size_t step) {
  const Plan& plan = run.trial.plan();
  return launch_count(plan) == 1 ? ""
                                 : fmt::format("launch {} of {}, {}", launch_number_of(plan, step),
                                               launch_count(plan), plan.steps.at(step).kernel);
}

std::string trouble_text(Flaw flaw, bool races) {
  constexpr std::array flaws{"", "out of bounds", "unset value", "undefined value"};
  const std::string text = flaws.at(static_cast<std::size_t>(flaw));
  return !races ? text : text.empty() ? "data race" : "data race, " + text;
}

std::string moment_text(const Moment& moment) {
  const bool is_stray = moment.flaw == Flaw::stray;
  std::string cell = is_stray ? moment.name : moment.name + " = " + moment.value;
  switch (moment.kind) {
    case Moment::Kind::sets:
      return cell;
    case Moment::Kind::reads:
      return "reads " + cell;
    case Moment::Kind::writes:
      return "writes " + cell;
    case Moment::Kind::updates:
      return "updates " + moment.name +
             (is_stray ? "" : fmt::format(" from {} to {}", moment.old_value, moment.value));
    case Moment::Kind::tests:
      return "the condition is " + moment.value;
    case Moment::Kind::waits:
      return moment.name == "barrier" ? "waits at the barrier" : "waits for the async copies";
    case Moment::Kind::passes:
      return moment.name;
    case Moment::Kind::returns:
      return moment.function + " returns " + moment.value;
    default:
      return "ends";
  }
}

std::string result_text(const FollowedCase& run, std::size_t buffer, std::size_t index) {
  const Buffer& before = run.trial.plan().buffers.at(buffer);
  const Bytes& after = run.last_content(buffer);
  const std::size_t bytes = size_of(before.element);
  return before.poisoned &&
                 std::memcmp(&after[index * bytes], &before.bytes[index * bytes], bytes) == 0
             ? "?"
             : number_text(value_at(after, before.element, index), before.element);
}

std::string cell_sentence(const FollowedCase& run) {
  if (!run.cell) {
    return {};
  }
  const FollowedCell& cell = *run.cell;
  const Plan& plan = run.trial.plan();
  const Buffer& buffer = plan.buffers.at(cell.buffer);
  const std::vector<Link>& links = run.outcome.journal.links;
  const bool at_end = cell.after_step + 1 == plan.steps.size();
  const auto text_in = [&](const Bytes& bytes) {
    return number_text(value_at(bytes, buffer.element, cell.index), buffer.element);
  };
  std::string text = cell.name;
  if (!links.empty()) {
    text += " is " + (at_end && !did_not_end(run.outcome) ? text_in(run.last_content(cell.buffer))
                                                          : links.front().value);
  } else {
    text += buffer.poisoned
                ? " is never written"
                : " is never written, so it keeps its first value " + text_in(buffer.bytes);
  }
  if (!at_end) {
    return fmt::format("Up to launch {}, {}.", launch_number_of(plan, cell.after_step), text);
  }
  const std::optional<Comparison> comparison = run.comparison_for(cell.buffer);
  if (!comparison || std::isinf(comparison->allowed_error(cell.index))) {
    return text + ".";
  }
  const std::string expected = number_text(comparison->expected(cell.index), buffer.element);
  if (comparison->is_right(cell.index)) {
    return text + ", which is right.";
  }
  // An intermediate result may differ in an answer that is right.
  return run.mismatch() ? fmt::format("{}. It should be {}.", text, expected) : text + ".";
}

}  // namespace gpulab
