#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "check/kind/kind.hpp"

namespace gpulab {
namespace {

/// "small-gpu" for "small on a GPU".
std::string stem_of(const std::string& group) {
  constexpr std::array fillers{"", "a", "an", "and", "of", "on", "the"};
  std::vector<std::string> words;
  for (const std::string& word : split_lines(replace_all(group, " ", "\n"))) {
    if (std::string letters = letters_of(word); std::ranges::count(fillers, letters) == 0) {
      words.push_back(std::move(letters));
    }
  }
  return words.empty() ? "case" : join(words, "-");
}

}  // namespace

CaseList list_cases(const Exercise& exercise, std::uint64_t seed) {
  const Random stream = Random(seed).fork(exercise.name);
  Random sizes = stream.fork("sizes");
  CaseList list{{}, {}, {std::string(sample_case), exercise.sample, stream.fork("sample")}};
  // Groups whose names differ only in fillers count on from each other.
  std::map<std::string, int> counts;
  for (const CaseGroup& group : exercise.cases(sizes)) {
    const std::string stem = stem_of(group.name);
    for (std::size_t index = 0; index < group.cases.size(); ++index) {
      list.cases.push_back({fmt::format("{}-{}", stem, ++counts[stem]), group.cases[index],
                            stream.fork(group.name).fork(std::to_string(index)),
                            list.group_names.size()});
    }
    list.group_names.push_back(group.name);
  }
  if (exercise.budget) {
    list.cases.push_back({std::string(budget_case), exercise.budget->shape, Random(default_seed)});
  }
  return list;
}

std::string telling_case(const Verdict& verdict) {
  const auto found = std::ranges::find_if(verdict.findings, [](const Finding& finding) {
    return finding.severity == Severity::error && !finding.case_name.empty() &&
           finding.code != Code::over_budget;
  });
  return found == verdict.findings.end() ? std::string(sample_case) : found->case_name;
}

}  // namespace gpulab
