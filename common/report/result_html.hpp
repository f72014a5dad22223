#pragma once

#include "base/markup/html.hpp"
#include "judge/result.hpp"

// A result as HTML, for `gpulab explain` and the class report alike.

namespace gpulab {

std::string status_words(Status status);
/// A named amount over a bar, in the colour of a pass or of a failure.
Markup gauge(bool passes, std::string_view name, const Markup& amount, double per_cent);
Markup score_card(const Result& result);
Markup group_marks(const Result& result);
/// Their line numbers link to "#line-N".
Markup finding_cards(const Result& result);
/// The titles of the findings that blame a line.
Markup blame_for(const Result& result, int line);

}  // namespace gpulab
