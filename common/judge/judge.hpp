#pragma once

#include "judge/evidence.hpp"
#include "judge/result.hpp"

namespace gpulab {

/// How an exercise's points are shared out. With no budget, the first two share them all.
struct Weights {
  double output = 60;
  double safety = 20;
  double efficiency = 20;

  bool operator==(const Weights&) const = default;
};

/// A result with no points earned. With `outputs_only`, only the output part is possible.
Result blank_result(const Exercise& exercise, bool outputs_only);

/// The verdict on a file that no worker needs to see: an untouched stub, or one that is refused.
std::optional<Result> judge_text(const Exercise& exercise, const Source& source, bool outputs_only);

/// Whether a device may give a second opinion on what the simulator saw. A kernel with undefined
/// behaviour or a bad printf format never reaches one: it could hang a GPU, and its output there
/// would be luck.
bool needs_device(const Evidence& evidence);

/// The verdict. It depends on nothing but its argument.
Result judge(const Evidence& evidence);

}  // namespace gpulab
