#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "check/timing/calibrate.hpp"
#include "check/timing/contest.hpp"
#include "cli/options.hpp"
#include "cli/student_commands.hpp"
#include "course/scheme.hpp"
#include "report/progress_line.hpp"
#include "report/timing/report.hpp"

namespace gpulab {
namespace {

struct BenchRequest {
  std::vector<std::string> selectors;
  std::vector<std::string> files;
  bool solution = false;
  RunOptions running;
  std::uint64_t size = 0;
  bool json = false;
  std::string output;
  std::string gpu_file;
  bool calibrates = false;
};

/// A host exercise that only comes with its lab is passed over.
Selection timed_selection(const Course& course, const BenchRequest& request) {
  Selection selection =
      request.files.empty()
          ? Scheme().select(course, request.selectors)
          : Selection{&exercise_for_file(course, request.selectors, request.files.back(), "bench")};
  std::erase_if(selection, [](const Exercise* exercise) { return !exercise->form.has_kernels; });
  if (selection.empty()) {
    throw std::runtime_error(
        "bench times kernels, and a host exercise has none of yours\n"
        "\"gpulab explain EXERCISE\" draws the timeline of its commands.");
  }
  return selection;
}

std::vector<bench::Contender> contenders_for(const Course& course, const Exercise& exercise,
                                             const BenchRequest& request) {
  if (request.files.empty()) {
    return {{request.solution ? "reference" : "yours",
             AnswerOptions{"", request.solution}.path_for(course, exercise)}};
  }
  std::vector<bench::Contender> contenders;
  for (const std::string& file : request.files) {
    const os::Path name = os::Path(file).filename();
    const auto namesakes = std::ranges::count_if(request.files, [&](const std::string& other) {
      return os::Path(other).filename() == name;
    });
    contenders.push_back({namesakes > 1 ? file : name.string(),
                          AnswerOptions{file, request.solution}.path_for(course, exercise)});
  }
  return contenders;
}

int exit_code_of(const bench::Report& report) {
  int code = exit_passed;
  for (const bench::Contest& contest : report.contests) {
    for (const bench::Entry& entry : contest.entries) {
      // A reference that was not asked for is the kit's affair.
      const bool is_trouble = entry.status() == "unchecked" || !entry.checked;
      code = std::max(code, entry.is_timed() ? exit_passed
                            : is_trouble     ? exit_trouble
                                             : exit_not_passed);
    }
  }
  return code;
}

int run_calibration(const Course& course, const BenchRequest& request) {
  if (!request.selectors.empty() || !request.files.empty() || request.solution || request.json ||
      request.size != 0 || !request.output.empty()) {
    throw std::runtime_error("--calibrate times no exercise, so it takes only --device and --gpu");
  }
  const os::Path path =
      request.gpu_file.empty() ? own_gpu_path(course) : std::filesystem::absolute(request.gpu_file);
  if (!request.gpu_file.empty() && std::filesystem::exists(path) &&
      !os::read_file(path, gpu_file_start.size()).starts_with(gpu_file_start)) {
    throw std::runtime_error(
        fmt::format("--gpu would replace {}, which --calibrate has not written", request.gpu_file));
  }
  const CheckSettings settings = request.running.settings_with_device("--calibrate");
  if (settings.device.type != DeviceInfo::Type::gpu) {
    throw std::runtime_error(
        fmt::format("--calibrate measures a GPU, and {} is none\n\"gpulab devices\" lists what "
                    "--device can choose.",
                    settings.device.name));
  }
  os::require_writable_folder(path.parent_path());
  fmt::print(stderr, "Measuring {}. This takes about a minute.\n", settings.device.name);
  const bench::Track track = bench::track_for(settings);
  Gpu gpu = bench::calibrate(settings.device, bench::timer_on(course, track));
  gpu.solutions = bench::estimate_solutions(course, gpu);
  os::write_file(path, gpu_file_text(gpu));
  fmt::print("Wrote {}. Estimates are for this GPU {}.\n", os::display_path(path),
             request.gpu_file.empty() ? "from now on" : "when you name the file with --gpu");
  return exit_passed;
}

int run_bench(const Course& course, const BenchRequest& request) {
  if (request.calibrates) {
    return run_calibration(course, request);
  }
  const Selection selection = timed_selection(course, request);
  const os::Path page = request.output.empty() ? os::Path() : page_to_write(request.output);
  const CheckSettings settings = request.running.settings_with_device("bench");
  // All that is wrong with the call shows before any work.
  std::vector<std::vector<bench::Contender>> contenders;
  std::vector<uint> sizes;
  for (const Exercise* exercise : selection) {
    contenders.push_back(contenders_for(course, *exercise, request));
    sizes.push_back(bench::size_for(*exercise, settings.device, request.size));
    for (const bench::Contender& contender : contenders.back()) {
      require_other_than_answer(page, contender.path);
    }
  }

  bench::Bench bench(course, settings, choose_gpu(course, request.gpu_file));
  {
    ProgressLine progress("Timing", selection.size());
    for (std::size_t index = 0; index < selection.size(); ++index) {
      const bench::Contest& contest =
          bench.hold(*selection[index], contenders[index], sizes[index], selection.size() == 1,
                     static_cast<uint>(request.size));
      const std::string text = contest_text(contest, bench.report().roofs, Style(stdout));
      const bool is_one_line = text.find('\n') + 1 == text.size();
      progress.advance(request.json ? "" : is_one_line ? text : text + "\n");
    }
  }

  if (request.json) {
    fmt::print("{}", report_json(bench.report()));
  } else if (bench.report().roofs.bytes_per_second > 0) {
    fmt::print("Timed on {}.\n", settings.device.name);
  }
  if (!page.empty()) {
    os::write_file(page, report_page(bench.report()));
    fmt::print(request.json ? stderr : stdout, "Open in a browser: {}\n", os::display_path(page));
  }
  return exit_code_of(bench.report());
}

}  // namespace

Command bench_command() {
  const auto request = std::make_shared<BenchRequest>();
  std::vector<Option> options = request->running.after({
      selectors_option(request->selectors),
      {"--file", "PATH", "Time this file instead of the one under labs/; may be repeated",
       &request->files},
      {"--solution", "", "Time only the reference solution", &request->solution},
      {"--size", "N",
       "The number of values, or the side of a matrix (default: what suits the device)",
       &request->size},
      {"--json", "", "Print the times as JSON", &request->json},
      {"--output", "PATH", "Also write a web page with a roofline plot", &request->output},
      gpu_option(request->gpu_file),
      {"--calibrate", "", "Measure your GPU, and write its file for estimates",
       &request->calibrates},
  });
  return {"bench", "Time your kernels, and compare them with the device's limits", options,
          [request](const Course& course) { return run_bench(course, *request); }};
}

}  // namespace gpulab
