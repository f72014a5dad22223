#include <nlohmann/json.hpp>

#include "grader/export/exports.hpp"
#include "text/text.hpp"

namespace gpulab {

std::string results_json(const RunFacts& facts, const std::vector<StudentResults>& students) {
  // One student at a time, since a tree of JSON values is several times the size of its text.
  std::string text = json_text(results_header(facts));
  text.resize(text.rfind("\n}"));
  text += ",\n  \"students\": [";
  for (const StudentResults& student : students) {
    nlohmann::ordered_json entry;
    entry["id"] = student.id;
    entry["name"] = student.name;
    add_results(entry, student.results);
    text += &student == &students.front() ? "" : ",";
    for (const std::string& line : split_lines(json_text(entry))) {
      text += "\n    " + line;
    }
  }
  text += "\n  ]\n}\n";
  return text;
}

}  // namespace gpulab
