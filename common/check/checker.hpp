#pragma once

#include <deque>
#include <functional>
#include <future>
#include <mutex>

#include "judge/result.hpp"
#include "run/settings.hpp"

namespace gpulab {

enum class Pace : std::uint8_t {
  /// The device runs only once the simulator has found the kernel safe. Best for many checks at
  /// once.
  thrifty,
  /// A CPU device starts beside the simulator. Best while someone waits for one check.
  eager,
  /// No device runs if the simulator alone takes a point. Only for asking whether any is lost.
  until_first_loss,
};

/// Gets the simulator's verdict while the device is still at work. It is not called where no device
/// runs, or where only the device can complete the verdict.
using Preview = std::function<void(const Result&)>;

/// Takes a source through the workers to the judge, for students and instructors alike.
/// Several threads may check at once.
class Checker {
 public:
  explicit Checker(CheckSettings settings) : settings_(std::move(settings)) {}
  /// With the cases of one exercise, which are already being drawn under the settings' seed.
  Checker(CheckSettings settings, const Exercise& exercise, std::future<CaseSet> cases)
      : settings_(std::move(settings)), recent_cases_{{exercise.name, cases.share()}} {}

  [[nodiscard]] const CheckSettings& settings() const { return settings_; }
  Result check(const Exercise& exercise, const Source& source, Pace pace = Pace::thrifty,
               const Preview& preview = {});

 private:
  using SharedCases = std::shared_future<CaseSet>;

  SharedCases cases_for(const Exercise& exercise);
  [[nodiscard]] Result check_host_code(const Evidence& task) const;
  [[nodiscard]] Result check_launch_code(const Exercise& exercise, const Source& source,
                                         const SharedCases& cases, Pace pace,
                                         const Preview& preview) const;
  [[nodiscard]] Result check_kernels(const Evidence& task, Pace pace, const Preview& preview) const;
  [[nodiscard]] Observation execute(const Evidence& task, const std::string& program,
                                    bool optimised,
                                    const std::atomic<bool>* cancelled = nullptr) const;
  [[nodiscard]] Result judge_with_device(Evidence evidence, const std::string& program,
                                         Observation device) const;

  CheckSettings settings_;
  std::mutex mutex_;
  /// The cases of the last few exercises: a class is graded one exercise after another.
  std::deque<std::pair<std::string, SharedCases>> recent_cases_;
};

}  // namespace gpulab
