#pragma once

#include <string>

#include "protocol/record/control.hpp"
#include "workers/host/answer/call.hpp"

namespace gpulab::host {

/// Makes sure that OpenCL calls pass through the recorder. If the loader has not taken it as a
/// layer, this starts the worker afresh with the recorder preloaded. Null if neither way works.
Control* attach_recorder();

using Entry = void (*)(Call&);

/// Loads the compiled answer, and arranges that a crash, an exit or the end of its processor time
/// leaves the place in `setup.last_words`. Null, with the linker's `complaint`, if it lacks a
/// symbol.
Entry load_answer(const Setup& setup, Control& recorder, std::string& complaint);

/// Where the last exception in this thread was thrown.
Site last_throw();

}  // namespace gpulab::host
