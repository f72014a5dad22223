#include <nlohmann/json.hpp>

#include "grader/export/exports.hpp"

namespace gpulab {

std::string results_json(const RunFacts& facts, const std::vector<StudentResults>& students) {
  nlohmann::ordered_json document = results_header(facts);
  document["students"] = nlohmann::ordered_json::array();
  for (const StudentResults& student : students) {
    nlohmann::ordered_json entry;
    entry["id"] = student.id;
    entry["name"] = student.name;
    add_results(entry, student.results);
    document["students"].push_back(std::move(entry));
  }
  return json_text(document);
}

}  // namespace gpulab
