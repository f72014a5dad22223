#include <nlohmann/json.hpp>

#include "base/text/text.hpp"
#include "grader/publish/exports.hpp"

namespace gpulab {

void write_results_json(const RunFacts& facts, const std::vector<StudentResults>& students,
                        const os::TextSink& write) {
  const std::string header = json_text(results_header(facts));
  write(header.substr(0, header.rfind("\n}")) + ",\n  \"students\": [");
  for (const StudentResults& student : students) {
    nlohmann::ordered_json entry;
    entry["id"] = student.id;
    entry["name"] = student.name;
    add_results(entry, student.results);
    std::string text = &student == &students.front() ? "" : ",";
    for (const std::string& line : split_lines(json_text(entry))) {
      text += "\n    " + line;
    }
    write(text);
  }
  write("\n  ]\n}\n");
}

}  // namespace gpulab
