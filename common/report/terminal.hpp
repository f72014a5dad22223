#pragma once

#include <string>
#include <vector>

#include "judge/result.hpp"
#include "report/style.hpp"

namespace gpulab {

constexpr std::size_t prose_width = 94;

constexpr std::string_view outputs_not_compared =
    "The exercise cannot compute the right outputs for these inputs, so they are not compared. "
    "Inputs that break its rules can make a right kernel fail.";

/// "Seen with n = 4 in groups of 2. This is the case one-group-1.", or nothing.
std::string case_sentences(const Finding& finding);

/// A paragraph as indented lines.
std::string indented_prose(std::string_view paragraph);

/// "6/10".
std::string points_text(const Points& points);

/// The lines below a finding's title: source, values, explanation and case.
std::vector<std::string> finding_details(const Finding& finding, const Style& style = {});

std::string format_finding(const Finding& finding, const std::string& path, const Style& style);

/// One exercise: its points, then its findings in the `file:line:` form that editors follow.
/// `name_width` lines the points of several results up.
std::string format_result(const Result& result, const Style& style = {},
                          std::size_t name_width = 0);

/// What is left to say of a result, once the simulator's verdict has been printed as a preview.
std::string format_second_opinion(const Result& preview, const Result& result, const Style& style);

std::string format_total(const std::vector<Result>& results, const Style& style = {});

}  // namespace gpulab
