#include "grader/perf/kit/stopwatch.hpp"

#include <algorithm>
#include <fstream>
#include <future>
#include <stdexcept>

#include "base/os/process.hpp"
#include "base/os/scratch.hpp"
#include "base/text/shell.hpp"
#include "base/text/text.hpp"
#include "check/kinds.hpp"
#include "protocol/wire.hpp"
#include "run/workers.hpp"

namespace gpulab {
namespace {

double peak_megabytes_of(const os::Path& id_file) {
  std::string word;
  std::ifstream(id_file) >> word;
  std::ifstream status("/proc/" + word + "/status");
  while (status >> word && word != "VmHWM:") {
  }
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024 / 1e6;
}

}  // namespace

Measurement measure(std::vector<std::string> command, int code, std::string_view input) {
  using Clock = std::chrono::steady_clock;
  const os::ScratchFolder cache;
  const os::Path id_file = cache.path() / "id";
  command.insert(command.begin(), {"sh", "-c", R"(echo $$ >"$0"; exec "$@")", id_file});

  Measurement measurement;
  std::future<os::ProcessResult> run = std::async(std::launch::async, [&] {
    const Clock::time_point start = Clock::now();
    os::ProcessResult result = os::run_process(
        {.command = command,
         .environment = {{"POCL_CACHE_DIR", cache.path()}, {"GPULAB_DEVICE", "cpu"}},
         .input = input,
         .limits = {.cpu_seconds = 1e6, .wall_seconds = 1e6}});
    measurement.seconds = std::chrono::duration<double>(Clock::now() - start).count();
    return result;
  });
  while (run.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout) {
    measurement.peak_megabytes = std::max(measurement.peak_megabytes, peak_megabytes_of(id_file));
  }
  if (const os::ProcessResult result = run.get();
      result.ending != os::Ending::exited || result.code != code) {
    throw std::runtime_error("a run failed, so its time would mean nothing:\n" + result.output +
                             result.errors);
  }
  return measurement;
}

double seconds_until_shown(const std::vector<std::string>& command, std::string_view text) {
  using Clock = std::chrono::steady_clock;
  const os::ScratchFolder cache;
  const os::Path log = cache.path() / "log";
  os::write_file(log, "");
  std::string line = "exec";
  for (const std::string& word : command) {
    line += " " + quoted_for_shell(word);
  }
  const Clock::time_point start = Clock::now();
  // Its end is waited for, so that nothing of it runs during the next measurement.
  const std::future<os::ProcessResult> run = std::async(std::launch::async, [&] {
    return os::run_process({.command = {"script", "-qfc", line, log},
                            .environment = {{"POCL_CACHE_DIR", cache.path()}, {"NO_COLOR", "1"}}});
  });
  for (bool ended = false; !ended;) {
    ended = run.wait_for(std::chrono::milliseconds(2)) == std::future_status::ready;
    if (contains(os::read_file(log), text)) {
      return std::chrono::duration<double>(Clock::now() - start).count();
    }
  }
  throw std::runtime_error("a run shows no finding, so its time would mean nothing:\n" +
                           os::read_file(log));
}

double floor_of(const Course& course, const Exercise& exercise) {
  Trial trial = kind_of(exercise)->prepare(exercise.sample);
  const Source solution = course.load(course.solution_path(exercise));
  kind_of(exercise)->planner(solution)({&trial}, std::nullopt).rewrite({&trial});
  const Job job{solution.program, {}, {{trial.plan()}}};
  return measure({beside_program("bare-launch")}, 0, encode(job)).seconds;
}

Selection kernel_exercises(const Selection& selection) {
  Selection kernels = selection;
  std::erase_if(kernels, [](const Exercise* exercise) {
    return !exercise->kernels.front().starts_with("kernel ");
  });
  return kernels;
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values.at(values.size() / 2);
}

}  // namespace gpulab
