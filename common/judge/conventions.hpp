#pragma once

#include "exercise/exercise.hpp"
#include "judge/comparison.hpp"
#include "judge/result.hpp"

namespace gpulab {

struct Evidence;

/// What the judge must know of an exercise that depends on its kind. As it stands it is for
/// kernels that the exercise launches. The exercise must outlive it.
class Conventions {
 public:
  explicit Conventions(const Exercise& of) : exercise(of) {}
  virtual ~Conventions() = default;

  /// What a case launches or calls. Throws `std::invalid_argument` for one that cannot be read.
  [[nodiscard]] virtual std::vector<KernelInfo> signatures() const;
  /// The answer's kernels, with the student's names for their parameters.
  [[nodiscard]] virtual std::vector<KernelInfo> named_kernels(const Build& build) const;
  /// Kernels that are missing, or cannot take their launches.
  [[nodiscard]] virtual std::vector<Finding> misfits(const Evidence& evidence,
                                                     const Build& build) const;
  [[nodiscard]] virtual Duty duty(const Trial& /*trial*/) const {
    return exercise.may_be_serial ? Duty::nothing : Duty::each_kernel;
  }

  /// "n = 64 in groups of 64": a launch's values by their names in the signature.
  [[nodiscard]] virtual std::string describe_launch(const Trial& trial, std::size_t step) const;
  /// The same, with the kind of data where that is special, and with a step its number.
  [[nodiscard]] virtual std::string describe_case(const Trial& trial,
                                                  std::optional<std::size_t> step) const;
  [[nodiscard]] std::string describe_case(const Trial& trial) const {
    return describe_case(trial, std::nullopt);
  }

  /// Whether a fault only follows from what an earlier launch did wrong.
  [[nodiscard]] virtual bool is_aftermath(const Trial& trial, const Outcome& outcome,
                                          const Fault& fault) const;
  /// The finding on a fault, with its case. Unless it is `placed`, its launch is not known.
  [[nodiscard]] virtual Finding word(const Evidence& evidence, const Trial& trial,
                                     const Fault& fault, bool placed) const;
  /// Gives the finding on wrong outputs the lines that write them, and its case.
  virtual void place_outputs(const Evidence& evidence, const Comparison& failure,
                             std::size_t case_index, Finding& finding) const;

  const Exercise& exercise;
};

}  // namespace gpulab
