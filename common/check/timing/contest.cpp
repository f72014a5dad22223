#include "check/timing/contest.hpp"

#include <algorithm>

#include "base/text/unicode.hpp"
#include "run/machine.hpp"

namespace gpulab::bench {

std::string_view Entry::status() const {
  if (is_timed()) {
    return "timed";
  }
  const Status status = timing.broke_down() ? Status::unchecked
                        : checked           ? checked->status
                                            : Status::failed;
  return name_of(status == Status::passed || status == Status::partial ? Status::failed : status);
}

Result Entry::obstacles() const {
  Result result;
  result.path = origin;
  if (timing.failure) {
    result.findings = {*timing.failure};
  } else if (checked && !is_timed()) {
    result.findings = checked->findings;
  }
  return result;
}

Bench::Bench(const Course& course, const CheckSettings& settings)
    : course_(course),
      checker_(settings),
      track_(track_for(settings)),
      report_{settings.device.name} {}

Entry Bench::check(const Exercise& exercise, const Contender& answer) {
  Entry entry{
      answer.path == course_.solution_path(exercise) ? Entry::Kind::reference : Entry::Kind::answer,
      printable(answer.label), printable(os::display_path(answer.path))};
  if (std::filesystem::exists(answer.path)) {
    entry.source = course_.load(answer.path);
    entry.checked = checker_.check(exercise, *entry.source, Pace::eager);
  } else {
    entry.checked = award(exercise, {Verdict::State::missing});
  }
  return entry;
}

std::optional<Entry> Bench::one_core_entry(const Task& task,
                                           const std::vector<Entry>& entries) const {
  Entry entry{Entry::Kind::one_core, "one CPU core", "plain C++"};
  if (std::optional<Timing> plain = task.time_plain_version()) {
    entry.timing = std::move(*plain);
    return entry;
  }
  // The reference comes last.
  const auto model = std::find_if(entries.rbegin(), entries.rend(),
                                  [](const Entry& other) { return other.is_timed(); });
  for (const DeviceInfo& device : usable_devices()) {
    if (device.type == DeviceInfo::Type::cpu && model != entries.rend() && model->source) {
      entry.origin = model->origin + " on one compute unit of the CPU device";
      entry.timing = task.time(*model->source, {device, track_.limits, true, track_.simulator});
      // Not every driver divides its device, and the rest of the table holds without this row.
      return entry.is_timed() ? std::optional(entry) : std::nullopt;
    }
  }
  return std::nullopt;
}

const Contest& Bench::hold(const Exercise& exercise, const std::vector<Contender>& answers,
                           uint size, bool always) {
  Contest& contest = report_.contests.emplace_back(Contest{exercise.name, size});
  std::vector<Entry>& entries = contest.entries;
  for (const Contender& answer : answers) {
    entries.push_back(check(exercise, answer));
  }
  const auto is_ready = [](const Entry& entry) {
    return !entry.checked || may_be_timed(*entry.checked);
  };
  const auto is_reference = [](const Entry& entry) { return entry.kind == Entry::Kind::reference; };
  const os::Path solution = course_.solution_path(exercise);
  if ((always || std::ranges::any_of(entries, is_ready)) &&
      std::ranges::none_of(entries, is_reference) && std::filesystem::exists(solution)) {
    entries.push_back({.kind = Entry::Kind::reference,
                       .label = "reference",
                       .origin = os::display_path(solution),
                       .source = course_.load(solution)});
  }
  if (std::ranges::none_of(entries, is_ready)) {
    return contest;
  }

  const Task task(exercise, size, checker_.settings().seed);
  contest.description = task.description();
  contest.workload = task.workload();
  measure_roofs(report_.roofs, contest.workload, course_, track_);
  for (Entry& entry : entries) {
    if (is_ready(entry) && entry.source) {
      entry.timing = task.time(*entry.source, track_);
      if (entry.checked) {
        entry.timing = blame_doubted_device(*entry.checked, std::move(entry.timing));
      }
    }
  }
  if (std::optional<Entry> one_core = one_core_entry(task, entries)) {
    entries.push_back(std::move(*one_core));
  }
  return contest;
}

}  // namespace gpulab::bench
