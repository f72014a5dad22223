#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "judge/result.hpp"

namespace gpulab {

constexpr int results_format = 1;

/// Rounded, and a whole number where it is one.
nlohmann::ordered_json points_number(double points);
nlohmann::ordered_json finding_json(const Finding& finding);

/// Adds "score", "max_score" and "exercises". A score that rests on anything unchecked is null.
void add_results(nlohmann::ordered_json& object, const std::vector<Result>& results);

struct RunFacts {
  std::string device;
  bool outputs_only = false;

  /// Where the answers ran, to follow "on" in a sentence.
  [[nodiscard]] std::string place() const;
};

/// The object that every results file starts from.
nlohmann::ordered_json results_header(const RunFacts& facts);
std::string json_text(const nlohmann::ordered_json& document);

/// What `gpulab check --json` prints.
std::string check_report(const RunFacts& facts, const std::vector<Result>& results);

}  // namespace gpulab
