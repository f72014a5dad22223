#include "check/cases/choice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "check/cases/own_case.hpp"

namespace gpulab {
namespace {

/// "sample, large-1 to large-2 and budget".
std::string names_in_brief(const CaseList& list) {
  std::vector<std::string> parts{list.sample.name};
  for (auto first = list.cases.begin(); first != list.cases.end();) {
    const auto end = std::find_if(first, list.cases.end(), [&](const ListedCase& listed) {
      return listed.group != first->group;
    });
    parts.push_back(first->name + (end - first > 1 ? " to " + std::prev(end)->name : ""));
    first = end;
  }
  return join_in_words(parts);
}

const ListedCase& listed_case(const CaseList& list, const std::string& name,
                              const std::string& exercise) {
  if (name.empty() || letters_of(name) == sample_case) {
    return list.sample;
  }
  for (const ListedCase& listed : list.cases) {
    if (letters_of(listed.name) == letters_of(name)) {
      return listed;
    }
  }
  throw std::runtime_error(
      name == own_case_name
          ? "the case \"own\" is made by --input, so give --input again instead of --case"
          : fmt::format("{} has no case \"{}\"\nIts cases are {}.", exercise, name,
                        names_in_brief(list)));
}

}  // namespace

std::vector<std::string> case_names(const Exercise& exercise, std::uint64_t seed) {
  const CaseList list = list_cases(exercise, seed);
  std::vector<std::string> names{list.sample.name};
  for (const ListedCase& listed : list.cases) {
    names.push_back(listed.name);
  }
  return names;
}

Trial chosen_case(const Kind& kind, std::uint64_t seed, const CaseChoice& choice) {
  const CaseList list = list_cases(kind.exercise, seed);
  const ListedCase& listed = listed_case(list, choice.name, kind.exercise.name);
  std::vector<TypedInput> inputs;
  for (const std::string& text : choice.inputs) {
    std::ranges::move(read_typed_inputs(text), std::back_inserter(inputs));
  }
  return inputs.empty() ? kind.prepare_listed(listed)
                        : own_case(kind, list, listed, std::move(inputs));
}

CaseSet set_of(Trial trial) {
  CaseSet set{{trial.name()}, {}};
  if (trial.name() == budget_case) {
    // Costs are counted on the case that is in no group.
    set.cases.push_back({trial, std::nullopt});
  }
  set.cases.push_back({std::move(trial), 0});
  return set;
}

}  // namespace gpulab
