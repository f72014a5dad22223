#include "grader/marking/local_run.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/os/parallel.hpp"
#include "base/text/text.hpp"
#include "grader/marking/keys.hpp"
#include "report/progress_line.hpp"

namespace gpulab {
namespace {

/// Finds out before the first check, and not through a hundred unchecked answers.
void require_working_machine(const CheckSettings& settings) {
  const auto require_none = [](const std::string& complaint, const char* advice) {
    if (!complaint.empty()) {
      throw std::runtime_error(fmt::format(
          "a right kernel fails here: {}\nRun \"gpulab doctor\"{}.", trim(complaint), advice));
    }
  };
  if (!settings.outputs_only) {
    require_none(try_simulator(), "");
  }
  if (settings.has_device()) {
    require_none(try_device(settings.device.index),
                 settings.outputs_only ? "" : ", or grade kernels without it: --device none");
  }
}

}  // namespace

LocalRun::LocalRun(const CheckSettings& settings, const os::Path& store)
    : settings_(settings), store_(store, device_digest(settings)) {}

std::string LocalRun::check(const Marking& marking, std::vector<Check> checks, unsigned jobs) {
  const auto is_stored = [&](const Check& check) { return store_.find(check.key).has_value(); };
  const std::size_t stored = std::erase_if(checks, is_stored);
  std::string account =
      fmt::format("Ran {}, and found {} in the store.", count_of(checks.size(), "check"), stored);
  if (checks.empty()) {
    return account;
  }
  os::require_writable_folder(store_.folder());
  require_working_machine(settings_);

  Checker checker(settings_);
  std::mutex mutex;
  ProgressLine progress("Grading", checks.size());
  os::for_each_index(checks.size(), jobs, [&](std::size_t index) {
    const Check& check = checks[index];
    // Another run on the same folder may have done it meanwhile.
    if (!is_stored(check)) {
      Result result = marking.run(check, checker);
      store_.keep(check.key, result);
      if (result.status == Status::unchecked) {
        const std::lock_guard lock(mutex);
        spoiled_.emplace(check.key, std::move(result));
      }
    }
    progress.advance();
  });
  return account;
}

Result LocalRun::find(const std::string& key) const {
  if (const auto found = spoiled_.find(key); found != spoiled_.end()) {
    return found->second;
  }
  if (std::optional<Result> result = store_.find(key)) {
    return std::move(*result);
  }
  throw std::runtime_error(
      "the file or its stored result changed while the class was being graded");
}

}  // namespace gpulab
