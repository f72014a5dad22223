// The worker of launch code: calls the compiled code for each run of a job, and records each
// `Request` that it makes.

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <exception>

#include "base/os/child.hpp"
#include "protocol/serve.hpp"
#include "workers/launch/answer/request.hpp"
#include "workers/loader/watched_library.hpp"

namespace gpulab::launch {
namespace {

std::size_t current_run = 0;
unsigned requests_in_run = 0;

void record(const Request& request) {
  send(Recorded{current_run, to_bytes(&request, sizeof request)});
  // By now the program has seen one too many of some kind.
  if (++requests_in_run > 2 * most_requests) {
    std::_Exit(EXIT_SUCCESS);
  }
}

Question question_for(const Run& run) {
  Question question{run.target.is_gpu ? 1U : 0U,
                    run.target.compute_units,
                    static_cast<uint>(run.plan.buffers.size()),
                    {}};
  const std::vector<Argument>& arguments = run.plan.steps.at(0).arguments;
  for (std::size_t index = 0; index < arguments.size() && index < most_arguments; ++index) {
    const Argument& argument = arguments[index];
    question.arguments[index] =
        argument.kind == Argument::Kind::buffer
            ? Value{1, static_cast<uint>(argument.buffer)}
            : Value{0, static_cast<uint>(value_at(argument.value, argument.element, 0))};
  }
  return question;
}

void plan_runs() {
  const Job job = receive_job();
  // What the code prints must survive a crash.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  send(Started{});
  Build build;
  void* handle = host::load_watched(job.code, build.log).handle;
  build.succeeded = handle != nullptr;
  send(build);
  if (!build.succeeded) {
    return;
  }
  // Nothing catches, not even `serve`, so the stack still shows the line that threw.
  std::set_terminate([] {
    record({Request::threw, 0, 0, 0, 0, {}, {}});
    std::abort();
  });
  const auto entry = reinterpret_cast<void (*)(const Question&, Send)>(dlsym(handle, entry_symbol));
  for (; current_run < job.runs.size(); ++current_run, requests_in_run = 0) {
    entry(question_for(job.runs[current_run]), record);
    Outcome outcome;
    outcome.run = current_run;
    send(std::move(outcome));
  }
}

}  // namespace
}  // namespace gpulab::launch

int main() {  // NOLINT(bugprone-exception-escape)
  gpulab::os::bind_to_parent();
  gpulab::launch::plan_runs();
  gpulab::send(gpulab::Completed{});
  std::_Exit(EXIT_SUCCESS);
}
