#include <fmt/core.h>

#include <chrono>
#include <stdexcept>

#include "cli/options.hpp"
#include "cli/student_commands.hpp"
#include "report/sanitize/formats.hpp"
#include "sanitize/session.hpp"

namespace gpulab {
namespace {

struct SanitizeRequest {
  std::vector<std::string> command;
  std::string json;
  std::string page;
  std::string gpu_file;
  sanitize::Settings settings;
};

/// Before the run, which may be long. `start` is how such a file begins.
void require_place_for(const char* option, const std::string& wish, std::string_view start) {
  if (wish.empty()) {
    return;
  }
  const os::Path path = std::filesystem::absolute(wish);
  const bool exists = std::filesystem::exists(path);
  if (!path.has_filename() || (exists && !std::filesystem::is_regular_file(path))) {
    throw std::runtime_error(fmt::format("{} is not a plain file, and {} takes one", wish, option));
  }
  // With the file's name forgotten, the next word may be the user's program.
  if (exists && !start.starts_with(os::read_file(path, start.size()))) {
    throw std::runtime_error(
        fmt::format("{} would replace {}, which is not an earlier report", option, wish));
  }
  os::require_writable_folder(path.parent_path());
}

/// Whole lines, and few of them, since the program writes to the same terminal.
sanitize::Watcher progress_printer() {
  using Clock = std::chrono::steady_clock;
  return [next = Clock::now() + std::chrono::seconds(3), last = sanitize::progress_text(0, {})](
             const sanitize::Observed& observed,
             const std::optional<sanitize::Advance>& advance) mutable {
    if (Clock::now() < next) {
      return;
    }
    if (std::string text = sanitize::progress_text(observed.checked_launches(), advance);
        text != last) {
      fmt::print(stderr, "gpulab sanitize: {}\n", text);
      last = std::move(text);
      next = Clock::now() + std::chrono::seconds(10);
    }
  };
}

int run_sanitize(const Course& course, SanitizeRequest& request) {
  if (request.command.empty()) {
    throw std::runtime_error("name the program to run: gpulab sanitize -- ./program ARGUMENTS");
  }
  require_place_for("--json", request.json, "{");
  require_place_for("--explain", request.page, "<!");
  request.settings.traces = !request.page.empty();

  const sanitize::Observed observed = sanitize::observe_program(
      request.command, request.settings, choose_gpu(course, request.gpu_file), progress_printer());
  const sanitize::Conclusion conclusion(observed, request.command, request.settings.kernels);
  const sanitize::Report& report = conclusion.report();
  fmt::print(stderr, "{}", sanitize::report_text(report, Style(stderr)));
  if (!request.json.empty()) {
    os::write_file(std::filesystem::absolute(request.json),
                   sanitize::report_json(report, request.command));
  }
  if (observed.traced) {
    os::write_file(std::filesystem::absolute(request.page),
                   sanitize::launch_page(observed, *observed.traced, conclusion));
    fmt::print(stderr, "Open in a browser: {}\n", request.page);
  } else if (!request.page.empty()) {
    fmt::print(stderr, "No launch was checked, so there is no page.\n");
  }
  return report.count(Severity::error) > 0 ? exit_not_passed : report.end.status;
}

}  // namespace

Command sanitize_command() {
  const auto request = std::make_shared<SanitizeRequest>();
  return {
      .name = "sanitize",
      .summary = "Run any OpenCL program, and check its kernels and its host code",
      .options = {{"PROGRAM", "", "After --: the program and its arguments", &request->command},
                  {"--json", "FILE", "Also write the report to this file, as JSON", &request->json},
                  {"--explain", "FILE", "Draw the first launch with a fault on this web page",
                   &request->page},
                  {"--kernel", "NAME", "Check only this kernel; may be repeated",
                   &request->settings.kernels},
                  {"--launches", "N", "Check only the first N launches (default: all)",
                   &request->settings.most_launches},
                  gpu_option(request->gpu_file)},
      .run = [request](const Course& course) { return run_sanitize(course, *request); },
      .rest = &request->command};
}

}  // namespace gpulab
