#pragma once

#include <string>

namespace gpulab::host {

/// Why a strict driver would refuse a call.
struct Objection {
  /// The code that the refused call returns.
  int error = 0;
  std::string title;
  std::string advice;
};

}  // namespace gpulab::host
