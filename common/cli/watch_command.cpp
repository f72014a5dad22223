#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <map>

#include "base/os/keyboard.hpp"
#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "cli/progress.hpp"
#include "cli/saves.hpp"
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

/// One thing at a time runs beside the loop that looks for saves and keys.
class Task {
 public:
  Task() = default;
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  ~Task() { cancel(); }

  [[nodiscard]] bool is_running() const {
    return done_.valid() && done_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
  }

  void start(std::function<void()> work) {
    done_ = std::async(std::launch::async, std::move(work));
  }

  /// Ends its workers, and waits for it.
  void cancel() {
    os::all_processes_cancelled() = true;
    done_ = {};
    os::all_processes_cancelled() = false;
  }

 private:
  std::future<void> done_;
};

CheckSettings watch_settings(const RunOptions& running) {
  CheckSettings settings = running.settings();
  settings.runs_faulty_stubs = true;
  return settings;
}

class Watch {
 public:
  Watch(const Course& course, WatchRequest request)
      : course_(course),
        request_(std::move(request)),
        selection_(course.select(request_.selectors)),
        checker_(watch_settings(request_.running).under(read_course_file(course, {}))),
        saves_(course, selection_) {}

  void run() {
    constexpr std::chrono::milliseconds poll_interval(100);
    os::Keyboard keyboard;
    Task task;
    current_ = next_exercise(course_, selection_);
    task.start([this] { perform('c'); });
    for (std::string keys; !keys.starts_with('q');) {
      if (const Exercise* saved = saves_.next()) {
        task.cancel();
        current_ = saved;
        task.start([this] { perform('c'); });
      } else if (!keys.empty() && !task.is_running()) {
        task.start([this, key = keys.front()] { perform(key); });
        keys.erase(0, 1);
      }
      const std::string key = lower_case({keyboard.next_key(poll_interval).value_or(' ')});
      if (key == "q") {
        keys = key;
      } else if (contains("hetlc", key) && !keys.ends_with(key)) {
        keys += key;
      }
    }
  }

 private:
  void perform(char key) {
    const std::map<char, std::string> commands{{'h', "hint"}, {'e', "explain"}, {'t', "trace"}};
    try {
      if (key == 'l') {
        std::vector<std::string> words = request_.selectors;
        words.insert(words.begin(), "list");
        perform_command(std::move(words));
      } else if (current_ != nullptr && key == 'c') {
        check(*current_);
      } else if (current_ != nullptr) {
        run_on_current(commands.at(key));
      }
    } catch (const std::exception& error) {
      fmt::print("{}", os::all_processes_cancelled() ? "" : printable(error.what()) + "\n");
    }
    if (!os::all_processes_cancelled()) {
      fmt::print("{}\n{}\n", key == 'c' ? progress_text() : "",
                 current_ == nullptr
                     ? "l: list   q: quit"
                     : "h: hint   e: explain   t: trace   l: list   c: check   q: quit");
    }
    std::fflush(stdout);
  }

  void run_on_current(const std::string& command) {
    RunOptions defaults;
    std::vector<std::string> words{command, current_->name};
    if (command != "hint") {
      // A trace runs in the simulator alone, so it takes nothing but the seed.
      RunOptions passed =
          command == "trace" ? RunOptions{"", request_.running.seed} : request_.running;
      const auto options = words_for(passed.after({}), defaults.after({}));
      words.insert(words.end(), options.begin(), options.end());
    }
    perform_command(std::move(words));
  }

  void perform_command(std::vector<std::string> words) const {
    fmt::print("\n");
    const std::vector<Command> commands = student_commands();
    parse_command_line(std::move(words), commands)->run(course_);
  }

  void check(const Exercise& exercise) {
    const bool can_clear = os::is_terminal(stdout) && os::environment_variable("TERM") != "dumb";
    fmt::print("{}", can_clear ? "\033[H\033[2J" : std::string(prose_width, '-') + "\n");
    std::fflush(stdout);
    ProgressLine progress("Checking " + exercise.name, 1);
    EarlyReport early(progress);
    const Result result =
        check_answer(course_, checker_, exercise, course_.stub_path(exercise), Pace::eager,
                     [&](const Result& preview) {
                       early.show(with_points_of_tree(course_, exercise, preview));
                     });
    if (os::all_processes_cancelled()) {
      return;
    }
    std::string report = early.rest_of(result) + cost_comparison(course_, result) +
                         forecast_paragraph(forecast_for(
                             course_, result, course_.stub_path(exercise), checker_.settings()));
    if (result.status == Status::passed) {
      current_ = exercise_after(exercise);
      report += fmt::format("\n{}\n", Style(stdout)(Tone::good, exercise.name + " has passed."));
    } else if (result.state != Verdict::State::marked) {
      report += "\n" + next_step(course_, result);
    }
    progress.advance(report);
  }

  /// The next that has not passed. Those that the student has skipped come last.
  [[nodiscard]] const Exercise* exercise_after(const Exercise& passed) const {
    Selection order = selection_;
    std::rotate(order.begin(), std::ranges::find(order, &passed), order.end());
    return next_exercise(course_, order);
  }

  [[nodiscard]] std::string progress_text() const {
    constexpr std::size_t width = 40;
    const Style style(stdout);
    const auto [passed, all] = tally_of(course_, selection_);
    const std::size_t filled = all == 0 ? 0 : (passed * width + all - 1) / all;
    std::string text = fmt::format(
        "\nProgress: [{}{}] {} of {} passed\n", style(Tone::good, std::string(filled, '#')),
        style(Tone::faint, std::string(width - filled, '-')), passed, all);
    if (current_ == nullptr) {
      return text + "Every exercise has passed. Save an answer to check it again.\n";
    }
    return text + fmt::format("Now: {}. {}.\n  read  {}\n  edit  {}, and save it to check it\n",
                              style(Tone::strong, current_->name), current_->title,
                              os::display_path(course_.handout_path(*current_)),
                              os::display_path(course_.stub_path(*current_)));
  }

  const Course& course_;
  WatchRequest request_;
  Selection selection_;
  Checker checker_;
  Saves saves_;
  /// What the keys act on. Only the task uses it while one runs.
  const Exercise* current_ = nullptr;
};

}  // namespace

Command watch_command() {
  const auto request = std::make_shared<WatchRequest>();
  return {"watch", "Check each answer whenever you save it",
          request->running.after({selectors_option(request->selectors)}),
          [request](const Course& course) {
            Watch(course, *request).run();
            return exit_passed;
          },
          Needs::handout};
}

}  // namespace gpulab
