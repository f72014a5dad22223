#include "grader/cli/drafts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/text/text.hpp"

namespace gpulab {

Drafts::Drafts(Selection& selection) {
  const auto is_draft = [](const Exercise* exercise) { return !exercise->fault.empty(); };
  std::ranges::copy_if(selection, std::back_inserter(left_out_), is_draft);
  std::erase_if(selection, is_draft);
  if (selection.empty() && !left_out_.empty()) {
    require_definition(*left_out_.front());
  }
}

void Drafts::require_none(const std::string& product) const {
  std::vector<std::string> reasons;
  for (const Exercise* exercise : left_out_) {
    reasons.push_back(fmt::format("{} was left out of {}, as its definition is at fault: {}",
                                  exercise->name, product, exercise->fault));
  }
  if (!reasons.empty()) {
    throw std::runtime_error(join(reasons, "\n"));
  }
}

}  // namespace gpulab
