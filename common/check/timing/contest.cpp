#include "check/timing/contest.hpp"

#include <algorithm>
#include <future>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "run/machine.hpp"

namespace gpulab::bench {
namespace {

bool is_ready(const Entry& entry) { return !entry.checked || may_be_timed(*entry.checked); }

/// The exercise's own handout if it has the section, and else that of the lab on speed.
std::string handout_on_cpus(const Course& course, const Exercise& exercise) {
  for (const os::Path& path :
       {course.handout_path(exercise), course.root() / "labs/11-speed/README.md"}) {
    if (std::filesystem::exists(path) && contains(os::read_file(path), section_on_cpus)) {
      return os::display_path(path);
    }
  }
  return {};
}

}  // namespace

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

Bench::Bench(const Course& course, const CheckSettings& settings, const Gpu& gpu)
    : course_(course),
      checker_(settings),
      track_(track_for(settings)),
      forecaster_(course, gpu, settings.limits.simulator),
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

std::optional<Entry> Bench::one_core_entry(const Task& task, const Entry& model) const {
  Entry entry{Entry::Kind::one_core, "one CPU core", "plain C++"};
  if (std::optional<Timing> plain = task.time_plain_version()) {
    entry.timing = std::move(*plain);
    return entry;
  }
  for (const DeviceInfo& device : usable_devices()) {
    if (device.type == DeviceInfo::Type::cpu && model.source) {
      entry.origin = model.origin + " on one compute unit of the CPU device";
      entry.timing = task.time(*model.source, {device, track_.limits, true, track_.simulator});
      // Not every driver divides its device, and the rest of the table holds without this row.
      return entry.is_timed() ? std::optional(entry) : std::nullopt;
    }
  }
  return std::nullopt;
}

void Bench::time_entries(const Exercise& exercise, Contest& contest) {
  // A GPU keeps its own time, so spare cores can work beside it.
  const std::launch policy =
      !contest.on_cpu && os::core_count() >= 4 ? std::launch::async : std::launch::deferred;
  std::future<Task> laid_out =
      std::async(policy, [&] { return Task(exercise, contest.size, checker_.settings().seed); });
  measure_roofs(report_.roofs,
                exercise.benchmark ? rough_workload(exercise, contest.size) : Workload{}, course_,
                track_);
  const Task task = laid_out.get();
  contest.description = task.description();
  contest.workload = task.workload();

  // The reference comes last.
  const Entry model = *std::find_if(contest.entries.rbegin(), contest.entries.rend(), is_ready);
  std::future<std::optional<Entry>> one_core =
      std::async(policy, [&] { return one_core_entry(task, model); });
  for (Entry& entry : contest.entries) {
    if (is_ready(entry) && entry.source) {
      entry.timing = task.time(*entry.source, track_);
      if (entry.checked) {
        entry.timing = blame_doubted_device(*entry.checked, std::move(entry.timing));
      }
    }
  }
  if (std::optional<Entry> entry = one_core.get()) {
    contest.entries.push_back(std::move(*entry));
  }
}

const Contest& Bench::hold(const Exercise& exercise, const std::vector<Contender>& answers,
                           uint size, bool always, uint estimated_size) {
  Contest& contest = report_.contests.emplace_back(Contest{exercise.name, size});
  std::vector<Entry>& entries = contest.entries;
  for (const Contender& answer : answers) {
    entries.push_back(check(exercise, answer));
  }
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

  contest.on_cpu = track_.device.type == DeviceInfo::Type::cpu;
  time_entries(exercise, contest);
  if (!contest.on_cpu) {
    return contest;
  }
  contest.handout_on_cpus = handout_on_cpus(course_, exercise);
  for (Entry& entry : entries) {
    if (entry.is_timed() && entry.source &&
        (entry.checked ? may_be_estimated(*entry.checked) : track_.simulator.has_value())) {
      entry.forecast = forecaster_.forecast(exercise, *entry.source, estimated_size);
    }
  }
  return contest;
}

}  // namespace gpulab::bench
