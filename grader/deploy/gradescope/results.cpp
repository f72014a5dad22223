#include "grader/deploy/gradescope/results.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/text/text.hpp"
#include "report/json.hpp"

namespace gpulab {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* no_mark =
    "There is no mark yet: this submission could not be checked in full. Tell your instructor.";

std::string output_of(const Json& exercise) {
  const std::string status = exercise.at("status");
  const std::string file = exercise.at("file");
  std::vector<std::string> parts;
  for (const auto& [name, part] : exercise.at("parts").items()) {
    if (status != "unchecked" && part.at("max_score") > 0) {
      parts.push_back(fmt::format("{} {}/{}", name, format_points(part.at("score")),
                                  format_points(part.at("max_score"))));
    }
  }
  std::string text = status == "missing"       ? fmt::format("No file {} was found.", file)
                     : status == "not_started" ? "Not started."
                     : status == "unchecked"   ? "Not checked."
                                               : join(parts, "   ");
  for (const Json& finding : exercise.at("findings")) {
    const int line = finding.at("line");
    text += fmt::format("\n\n{}{}: {}: {}", file, line > 0 ? fmt::format(":{}", line) : "",
                        finding.at("severity").get<std::string>(),
                        finding.at("message").get<std::string>());
  }
  return text;
}

void add_student(Json& document, const Json& student) {
  const bool marked = !student.at("score").is_null();
  if (marked) {
    document["score"] = student.at("score");
    document.erase("output");
  }
  for (const Json& exercise : student.at("exercises")) {
    Json test{{"name", exercise.at("name")},
              {"status", exercise.at("status") == "passed" ? "passed" : "failed"},
              {"output", output_of(exercise)}};
    if (marked) {
      test["score"] = exercise.at("score");
      test["max_score"] = exercise.at("max_score");
    }
    document["tests"].push_back(std::move(test));
  }
}

}  // namespace

std::string gradescope_results(const std::optional<std::string>& kit_results) {
  // Gradescope's default format would take a student's code for HTML.
  Json document{{"output", no_mark},
                {"output_format", "text"},
                {"test_output_format", "text"},
                {"test_name_format", "text"},
                {"stdout_visibility", "hidden"}};
  try {
    if (kit_results) {
      const Json students = Json::parse(*kit_results).at("students");
      if (students.size() != 1) {
        throw std::runtime_error(
            fmt::format("--convert takes the results of one student, not {}", students.size()));
      }
      add_student(document, students.at(0));
    }
  } catch (const Json::exception& error) {
    throw std::runtime_error(fmt::format(
        "--convert takes a results.json that \"gpulab grade\" wrote\n{}", error.what()));
  }
  // Gradescope refuses a result that has neither a score nor tests.
  if (!document.contains("tests")) {
    document["tests"].push_back({{"name", "grading"}, {"status", "failed"}, {"output", no_mark}});
  }
  return json_text(document);
}

}  // namespace gpulab
