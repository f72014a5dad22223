#pragma once

#include "base/markup/html.hpp"
#include "grader/publish/totals/term_marks.hpp"

namespace gpulab {

html::Assets totals_assets();

/// A row for each student, with each week's per cent.
std::string totals_csv(const TermPlan& plan, const std::vector<TermStudent>& students);
std::string totals_page(const TermPlan& plan, const std::vector<TermStudent>& students);

/// Writes both, keeps earlier ones that differ, and prints a summary.
void publish_totals(const TermPlan& plan, const std::vector<TermStudent>& students,
                    const os::Path& output);

}  // namespace gpulab
