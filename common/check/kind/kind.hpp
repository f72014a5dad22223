#pragma once

#include <future>

#include "check/kind/explanation.hpp"
#include "judge/evidence.hpp"
#include "run/settings.hpp"

namespace gpulab {

enum class Pace : std::uint8_t {
  /// The device runs only once the simulator has found the kernel safe. Best for many checks at
  /// once.
  thrifty,
  /// A CPU device starts beside the simulator. Best while someone waits for one check.
  eager,
  /// No device runs if the simulator alone takes a point. Never for a student's mark.
  until_first_loss,
};

/// One answer to check.
struct CheckRequest {
  const Source& source;
  /// They may still be being drawn.
  std::shared_future<CaseSet> cases;
  const CheckSettings& settings;
  Pace pace = Pace::thrifty;
  /// Gets the simulator's verdict while the device is still at work. It is not called where no
  /// device runs, or where only the device can complete the verdict.
  std::function<void(Verdict)> preview{};
};

/// The launches that an answer chooses for some trials.
struct Planning {
  /// For each trial, what turns its plan into the answer's. None if the answer has no choice.
  std::vector<std::function<Plan(Plan)>> rewrites{};
  /// With an error among them, nothing can run.
  std::vector<Finding> findings{};

  void rewrite(const std::vector<Trial*>& trials) const;
};

/// Plans for the target, or else for each trial's own pretend device. Throws `std::runtime_error`
/// where the fault is the machine's.
using Planner = std::function<Planning(const std::vector<const Trial*>&, std::optional<Target>)>;

/// An answer that must earn nothing.
struct LazyAnswer {
  /// "an empty kernel".
  std::string what;
  std::string text;
};

/// A case before it is laid out.
struct ListedCase {
  std::string name;
  Case shape;
  Random data;
  /// An index into the group names; nothing for the budget's case and the sample.
  std::optional<std::size_t> group{};
};

struct CaseList {
  std::vector<std::string> group_names;
  /// Those of a check, in the order of the definition.
  std::vector<ListedCase> cases;
  ListedCase sample;
};

constexpr std::string_view budget_case = "budget";
constexpr std::string_view sample_case = "sample";

/// A case is named after its group and its place there, so the seed has no bearing on names.
CaseList list_cases(const Exercise& exercise, std::uint64_t seed);

/// The case of the first error that shows in a run, or else the sample.
std::string telling_case(const Verdict& verdict);

/// An exercise as one kind of exercise: how its cases are laid out and its answers checked.
class Kind : public Conventions {
 public:
  using Conventions::Conventions;

  [[nodiscard]] virtual AnswerForm form() const { return {}; }
  /// Takes an answer through its workers to the judge.
  [[nodiscard]] virtual Verdict check(const CheckRequest& request) const = 0;
  /// Runs what the page of `gpulab explain` draws, for an answer that builds.
  virtual void gather(Explanation& explanation, const CheckSettings& settings) const = 0;
  [[nodiscard]] virtual std::vector<LazyAnswer> lazy_answers() const { return {}; }
  /// The source must outlive it.
  [[nodiscard]] virtual Planner planner(const Source& source) const;
  /// A case in words, for a run that is planned for a real device.
  [[nodiscard]] virtual std::string describe_size(const Trial& trial) const {
    return describe_launch(trial, 0);
  }

  /// Lays out one case. Throws, naming the exercise, if it does not fit the signatures.
  [[nodiscard]] Trial prepare(Trial trial) const;
  /// The same with the data that everyone gets, as for the sample and the budget's case.
  [[nodiscard]] Trial prepare(const Case& shape) const;
  [[nodiscard]] Trial prepare_listed(const ListedCase& listed) const;
  [[nodiscard]] CaseSet cases(std::uint64_t seed) const;
  /// What a worker needs to run an answer's kernels.
  [[nodiscard]] Job job(std::string program, std::vector<Run> runs,
                        const DeviceInfo& device = {}) const;

 protected:
  /// The last step of `prepare`. It throws `std::invalid_argument` at a faulty definition.
  virtual void complete(Trial& /*trial*/) const {}
  /// Those that the program must have for these runs.
  [[nodiscard]] virtual std::vector<KernelInfo> wanted_kernels(
      const std::vector<Run>& /*runs*/) const {
    return signatures();
  }
};

}  // namespace gpulab
