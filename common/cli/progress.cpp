#include "cli/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "course/source/signature.hpp"

namespace gpulab {
namespace {

// A file for each exercise, so that checks in parallel never overwrite one another.
os::Path record_path(const Course& course, const std::string& exercise, const std::string& kind) {
  const Exercise* known = course.find(exercise);
  return (known == nullptr ? course.root() : os::Path(known->home())) / ".gpulab" /
         (exercise + kind);
}

void store_record(const os::Path& path, const std::string& content) {
  try {
    os::write_file(path, content);
  } catch (const std::system_error&) {
    // The tree is read-only, and the check itself has worked.
  }
}

std::string hints_record(const std::string& obstacle) {
  return obstacle == "faults" ? ".hints" : ".hints-" + obstacle;
}

/// A changed limit may come with another case, so it starts a new record.
os::Path costs_record(const Course& course, const std::string& exercise, const MeasuredCost& cost) {
  return record_path(course, exercise,
                     fmt::format(".{}-{}", text_of(cost.metric).key, cost.allowed));
}

/// The record has the last answer's fingerprint and cost, and then the least of those before it.
void record_cost(const os::Path& path, std::uint64_t text, std::uint64_t measured) {
  std::uint64_t last_text = 0;
  std::uint64_t last = 0;
  std::uint64_t before = 0;
  std::ifstream record(path);
  if (!(record >> last_text >> last)) {
    store_record(path, fmt::format("{} {}\n", text, measured));
  } else if (last_text != text) {
    const std::uint64_t best = record >> before ? std::min(before, last) : last;
    store_record(path, fmt::format("{} {} {}\n", text, measured, best));
  }
}

/// A student may skip a warm-up by starting its exercise. An older handout has no file for it.
bool is_skipped_warm_up(const Course& course, const Selection& selection, const Exercise& warm_up) {
  const auto is_its_started_exercise = [&](const Exercise* exercise) {
    return !exercise->is_warm_up && exercise->lab == warm_up.lab &&
           exercise->step == warm_up.step && standing_of(course, *exercise).is_started();
  };
  return warm_up.is_warm_up && (!std::filesystem::exists(course.stub_path(warm_up)) ||
                                std::ranges::any_of(selection, is_its_started_exercise));
}

}  // namespace

std::string obstacle_in(const Result& result) {
  if (result.status == Status::passed) {
    return "none";
  }
  const bool is_only_over_budget =
      result.shares.output == 1 && std::ranges::all_of(result.findings, [](const Finding& finding) {
        return finding.severity != Severity::error || finding.code == Code::over_budget;
      });
  if (is_only_over_budget && result.serial) {
    return "serial";
  }
  for (const MeasuredCost& cost : result.costs) {
    if (is_only_over_budget && cost.measured > cost.allowed) {
      return std::string(text_of(cost.metric).key);
    }
  }
  return "faults";
}

Standing standing_of(const Course& course, const Exercise& exercise) {
  if (!std::filesystem::is_regular_file(course.stub_path(exercise))) {
    return {Standing::State::missing};
  }
  const Source source = course.load(course.stub_path(exercise));
  if (is_untouched_stub(source.text, exercise)) {
    return {Standing::State::not_started};
  }
  std::uint64_t checked_text = 0;
  std::string status;
  Points points;
  std::ifstream record(record_path(course, exercise.name, ".checked"));
  if (!(record >> checked_text >> status >> points.earned >> points.possible) ||
      checked_text != fingerprint(source.text)) {
    return {Standing::State::edited};
  }
  std::string obstacle;
  record >> obstacle;
  return {status == name_of(Status::passed) ? Standing::State::passed : Standing::State::failing,
          points, obstacle};
}

void record_check(const Course& course, const Source& source, const Result& result) {
  if (result.status != Status::unchecked && result.status != Status::not_started) {
    store_record(
        record_path(course, result.name, ".checked"),
        fmt::format("{} {} {} {} {}\n", fingerprint(source.text), name_of(result.status),
                    result.points().earned, result.points().possible, obstacle_in(result)));
  }
  if (result.status == Status::passed) {
    for (const MeasuredCost& cost : result.costs) {
      record_cost(costs_record(course, result.name, cost), fingerprint(source.text), cost.measured);
    }
  }
}

const Exercise* next_exercise(const Course& course, const Selection& selection) {
  for (const Exercise* exercise : selection) {
    if (standing_of(course, *exercise).state != Standing::State::passed &&
        !is_skipped_warm_up(course, selection, *exercise)) {
      return exercise;
    }
  }
  return nullptr;
}

Tally tally_of(const Course& course, Selection selection) {
  if (!std::ranges::all_of(selection, &Exercise::is_warm_up)) {
    std::erase_if(selection, [](const Exercise* exercise) { return exercise->is_warm_up; });
  }
  const auto passed = std::ranges::count_if(selection, [&](const Exercise* exercise) {
    return standing_of(course, *exercise).state == Standing::State::passed;
  });
  return {static_cast<std::size_t>(passed), selection.size()};
}

std::size_t hints_seen(const Course& course, const Exercise& exercise,
                       const std::string& obstacle) {
  std::size_t count = 0;
  std::ifstream(record_path(course, exercise.name, hints_record(obstacle))) >> count;
  return count;
}

void record_hints_seen(const Course& course, const Exercise& exercise, const std::string& obstacle,
                       std::size_t count) {
  store_record(record_path(course, exercise.name, hints_record(obstacle)),
               fmt::format("{}\n", count));
}

std::optional<std::uint64_t> earlier_best(const Course& course, const std::string& exercise,
                                          const MeasuredCost& cost) {
  std::uint64_t skipped = 0;
  std::uint64_t best = 0;
  std::ifstream record(costs_record(course, exercise, cost));
  return record >> skipped >> skipped >> best ? std::optional(best) : std::nullopt;
}

}  // namespace gpulab
