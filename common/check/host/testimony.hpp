#pragma once

#include "check/host/host_evidence.hpp"
#include "judge/result.hpp"

namespace gpulab::host {

/// The verdict on a host answer. It depends on nothing but its arguments.
Result judge(const Exercise& exercise, const Source& source, const CaseSet& cases,
             const Session& session);

}  // namespace gpulab::host
