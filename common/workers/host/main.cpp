// The host exercises' worker: loads a compiled answer and calls it on each case of a job, whose
// source is the encoded `Setup`. With --tool it runs the rest of its command line under limits.

#include <fmt/core.h>

#include <iostream>
#include <stdexcept>
#include <string_view>

#include "base/os/supervise.hpp"
#include "protocol/record/error_names.hpp"
#include "protocol/serve.hpp"
#include "workers/host/case_call.hpp"

namespace gpulab::host {
namespace {

void run_job(Control* recorder) {
  if (recorder == nullptr) {
    throw std::runtime_error(fmt::format(
        "OpenCL calls cannot be recorded: {} loads neither as a layer nor ahead of the ICD loader",
        recorder_file));
  }
  const Job job = receive_job();
  const Setup setup = decode_setup(job.source);
  const Props props(setup, job.device, *recorder);
  // What the answer prints must survive a crash.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  send(Started{});

  Build build;
  const Entry entry = load_answer(job.code, *recorder, build.log);
  build.succeeded = entry != nullptr;
  send(build);
  for (std::size_t index = 0; build.succeeded && index < job.runs.size(); ++index) {
    auto [outcome, record] = call_answer(entry, job.runs[index].plan, setup, props, *recorder);
    outcome.run = index;
    std::cout.flush();
    send(Recorded{index, encode_record(record)});
    send(std::move(outcome));
  }
}

}  // namespace
}  // namespace gpulab::host

int main(int count, char** arguments) {
  using namespace gpulab;
  if (count > 2 && std::string_view(arguments[1]) == "--tool") {
    os::supervise({arguments + 2, arguments + count}, {});
  }
  host::Control* recorder = host::attach_recorder();
  serve([recorder] {
    try {
      host::run_job(recorder);
    } catch (const cl::Error& error) {
      throw std::runtime_error(
          fmt::format("{} fails with {}", error.what(), host::error_name(error.err())));
    }
  });
}
