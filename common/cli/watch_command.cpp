#include <fmt/core.h>

#include <thread>

#include "cli/progress.hpp"
#include "cli/student_check.hpp"
#include "cli/student_commands.hpp"
#include "report/progress_line.hpp"
#include "report/terminal.hpp"

namespace gpulab {
namespace {

struct WatchRequest {
  std::vector<std::string> selectors;
  RunOptions running;
};

// Polled: change notices do not arrive from network drives, or from Windows folders under WSL.
constexpr std::chrono::milliseconds poll_interval(200);

/// Nothing while the file is away, as it is for a moment when some editors save.
std::optional<std::filesystem::file_time_type> saved_at(const os::Path& path) {
  std::error_code error;
  const auto time = std::filesystem::last_write_time(path, error);
  return error ? std::nullopt : std::optional(time);
}

void recheck(const Course& course, Checker& checker, const Exercise& exercise) {
  fmt::print("{}\n", Style(stdout)(Tone::faint, std::string(prose_width, '-')));
  std::fflush(stdout);
  ProgressLine progress("Checking " + exercise.name, 1);
  EarlyReport early(progress);
  std::string report;
  try {
    const Result result =
        check_answer(course, checker, exercise, course.stub_path(exercise), Pace::eager,
                     [&](const Result& preview) { early.show(preview); });
    report = early.rest_of(result) + "\n" + next_step(course, result);
  } catch (const std::system_error& error) {
    report = fmt::format("{}\n", error.what());
  }
  progress.advance(report);
}

[[noreturn]] void run_watch(const Course& course, const WatchRequest& request) {
  const Selection selection = course.select(request.selectors);
  Checker checker(request.running.settings());
  std::vector<std::optional<std::filesystem::file_time_type>> seen;
  for (const Exercise* exercise : selection) {
    seen.push_back(saved_at(course.stub_path(*exercise)));
  }
  fmt::print("Watching: save a kernel and it is checked. Ctrl-C stops.\n");
  std::fflush(stdout);
  if (const Exercise* next = next_exercise(course, selection)) {
    recheck(course, checker, *next);
  }

  for (;; std::this_thread::sleep_for(poll_interval)) {
    for (std::size_t index = 0; index < selection.size(); ++index) {
      const auto saved = saved_at(course.stub_path(*selection[index]));
      if (saved && saved != seen[index]) {
        seen[index] = saved;
        recheck(course, checker, *selection[index]);
      }
    }
  }
}

}  // namespace

Command watch_command() {
  const auto request = std::make_shared<WatchRequest>();
  return {"watch", "Check each answer whenever you save it",
          request->running.after({selectors_option(request->selectors)}),
          [request](const Course& course) -> int { run_watch(course, *request); }, Needs::handout};
}

}  // namespace gpulab
