#pragma once

#include "check/host/ordering.hpp"
#include "judge/marks.hpp"

// From a record to words. The caller says which case it was.

namespace gpulab::host {

Finding gap_finding(const Record& record, const Gap& gap);

/// What makes one call unsafe: its first incident, or else its exception, or else its gaps.
std::vector<Finding> call_findings(const Record& record);

/// Objects that pile up from call to call. One that is made once and kept is a cache.
std::vector<Finding> leak_findings(const std::vector<Record>& records);

Spending spending_in(const Record& record, Metric metric);

}  // namespace gpulab::host
