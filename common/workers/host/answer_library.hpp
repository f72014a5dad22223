#pragma once

#include <string>

#include "protocol/messages.hpp"
#include "protocol/record/control.hpp"
#include "workers/host/answer/call.hpp"

namespace gpulab::host {

/// Makes sure that OpenCL calls pass through the recorder. If the loader has not taken it as a
/// layer, this starts the worker afresh with the recorder preloaded. Null if neither way works.
Control* attach_recorder();

using Entry = void (*)(Call&);

/// Null, with the linker's `complaint`, if the answer lacks a symbol.
Entry load_answer(const CompiledCode& code, Control& recorder, std::string& complaint);

/// Where the last exception in this thread was thrown.
Site last_throw();

}  // namespace gpulab::host
