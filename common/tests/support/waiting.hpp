#pragma once

#include <functional>
#include <string>

// Waits for a state. Each gives up after a minute, which only a failing test should ever see.

namespace gpulab::test {

bool comes_true(const std::function<bool()>& condition);

/// Whether the process is gone or a zombie. One that stays is killed, so that no test leaves it.
bool comes_to_an_end(const std::string& id);

}  // namespace gpulab::test
