#pragma once

// The one header that a lab's definition includes. docs/writing-an-exercise.md walks through it.

#include <optional>
#include <string>
#include <vector>

#include "exercise/benchmark.hpp"
#include "exercise/cases.hpp"
#include "exercise/hints.hpp"
#include "exercise/host_task.hpp"
#include "exercise/metric.hpp"
#include "exercise/trial.hpp"

namespace gpulab {

struct Limit {
  Metric metric{};
  std::uint64_t most = 0;
  /// What the solution takes. A student with full marks sees it, and `verify` holds it true.
  std::optional<std::uint64_t> solution{};
  /// For a right answer that is over this limit, in place of the exercise's hints.
  Hints hints{};
};

/// Limits on the modelled cost of one case. Its data come from a fixed seed, so that a kernel's
/// cost is the same number for everyone.
struct Budget {
  Case shape{};
  std::vector<Limit> limits{};
};

/// What follows from an exercise's kind for those who only handle its answers.
struct AnswerForm {
  const char* extension = ".cl";
  /// The answer's own kernels are simulated, timed and mutated. Without any, it needs a device.
  bool has_kernels = true;
};

/// How the program gets an exercise's definition.
enum class Origin : std::uint8_t {
  built_in,
  /// It is compiled when the program starts.
  source,
  /// An exam has it only as machine code, without hints.
  sealed,
};

/// What is wrong with a stub that is a whole program. Its outputs earn nothing, since they are
/// given: all points are for the repair.
enum class Planted : std::uint8_t {
  nothing,
  /// It is right only by luck. A budget keeps the repair from making it slow.
  unsafe,
  /// It is right and safe, but over the first limit of its budget.
  slow,
};

struct Exercise {
  /// The place in its lab, from 1.
  int step = 0;
  /// What to do, in a few words.
  std::string title{};
  /// The signature of each kernel, as the stub has it.
  std::vector<std::string> kernels{};
  std::vector<CaseGroup> (*cases)(Random& random) = nullptr;
  /// Lays out one case and computes its reference.
  void (*prepare)(Trial& trial) = nullptr;
  /// The case that `gpulab explain` draws: small enough to follow by eye.
  Case sample{};
  /// For an exercise that makes a picture: the case that `gpulab run` uses, at the picture's size.
  /// The picture is the buffer of the last `expect`: 8-bit grey or RGBA, or numbers to be shaded.
  std::optional<Case> picture{};
  std::optional<Budget> budget{};
  /// Built-in functions that would do the exercise for the student.
  std::vector<std::string> forbidden{};
  /// Two or three, from a nudge to the idea. The last may end in a skeleton with gaps: a line that
  /// starts with a space is printed as it is.
  Hints hints{};
  double points = 10;
  /// For an exercise whose answer is C++ host code.
  std::optional<HostTask> host{};
  /// The answer holds kernels of its own choice and the C++ function that launches them. `kernels`
  /// is then that function's signature, and a case `call`s it.
  bool has_launch_code = false;
  std::optional<Benchmark> benchmark{};
  /// The task itself leaves the job of a group to one work-item, so that this costs nothing.
  bool may_be_serial = false;
  /// A small step before the exercise with the same `step`. It has no points, and a lab's mark
  /// leaves it out, unless the course file names it.
  bool is_warm_up = false;
  Planted planted = Planted::nothing;

  // The kit fills these in.
  std::string name{};
  std::string lab{};
  AnswerForm form{};
  /// Of the course's tree.
  std::string root{};
  /// The program that is handed out, if a fault is planted in it.
  std::string faulty_stub{};
  /// The instructor's folder that holds its files, or empty if the course's tree does.
  std::string own_folder{};
  Origin origin = Origin::built_in;
  /// Changes with the files of a definition that is not built in.
  std::uint64_t revision = 0;
  /// Why the definition could not be loaded. The exercise then has little more than its name.
  std::string fault{};

  /// The folder with its labs/, solutions/ and kernels/.
  [[nodiscard]] const std::string& home() const { return own_folder.empty() ? root : own_folder; }
  [[nodiscard]] bool is_repair() const { return planted != Planted::nothing; }
  [[nodiscard]] std::string file_name() const { return name + form.extension; }
};

}  // namespace gpulab
