#include <nlohmann/json.hpp>

#include <fmt/chrono.h>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "grader/marking/digest.hpp"
#include "grader/publish/exports.hpp"

namespace gpulab {

namespace {

using Json = nlohmann::ordered_json;

Json score_json(const Total& mark) {
  return mark.complete ? points_number(mark.points.earned) : Json();
}

Json adjustment_json(const Adjustment& adjustment) {
  constexpr std::array kinds{"comment", "set", "add"};
  return {
      {"exercise", adjustment.target.empty() ? Json() : Json(adjustment.target)},
      {"kind", kinds.at(static_cast<std::size_t>(adjustment.kind))},
      {"points",
       adjustment.kind == Adjustment::Kind::comment ? Json() : points_number(adjustment.points)},
      {"comment", adjustment.comment},
      {"by", adjustment.by},
      {"outdated", adjustment.is_outdated}};
}

/// Each "score" becomes the one that counts, with the automatic one beside it.
void add_final_marks(Json& entry, const StudentResults& student) {
  const FinalMarks marks = final_marks(student);
  const auto replace_score = [](Json& object, const Total& mark) {
    const Json automatic = std::exchange(object["score"], score_json(mark));
    object["automatic_score"] = automatic;
  };
  for (std::size_t index = 0; index < marks.exercises.size(); ++index) {
    Json& exercise = entry["exercises"][index];
    replace_score(exercise, marks.exercises[index]);
    const auto hash = student.sources.find(student.results[index].name);
    exercise["source_sha256"] = hash == student.sources.end() ? Json() : Json(hash->second);
  }
  replace_score(entry, marks.total);
  entry["max_score"] = points_number(marks.total.points.possible);
  entry["by_hand"] = Json::array();
  for (std::size_t index = 0; index < marks.by_hand.size(); ++index) {
    entry["by_hand"].push_back({{"name", student.by_hand[index].name},
                                {"score", score_json(marks.by_hand[index])},
                                {"max_score", points_number(student.by_hand[index].points)}});
  }
  entry["adjustments"] = Json::array();
  for (const Adjustment& adjustment : student.adjustments) {
    entry["adjustments"].push_back(adjustment_json(adjustment));
  }
  const Lateness& lateness = student.lateness;
  entry["late"] = !lateness.is_late
                      ? Json()
                      : Json{{"seconds", lateness.by ? Json(lateness.by->count()) : Json()},
                             {"percent", points_number(lateness.percent)},
                             {"penalty", points_number(marks.late_penalty)}};
}

}  // namespace

RunStamp stamp_for(const os::Path& course_file) {
  const std::string fixed = os::environment_variable("SOURCE_DATE_EPOCH");
  const std::time_t now = is_digits(fixed) ? std::stol(fixed) : std::time(nullptr);
  return {built_in_version, fmt::format("{:%Y-%m-%dT%H:%M:%S}Z", fmt::gmtime(now)),
          course_file.empty() ? "" : sha256_of(os::read_file(course_file))};
}

void write_results_json(const RunFacts& facts, const RunStamp& stamp,
                        const std::vector<StudentResults>& students, const os::TextSink& write) {
  Json top = results_header(facts);
  top["kit_version"] = stamp.kit_version;
  top["graded_at"] = stamp.time;
  top["course_sha256"] = stamp.course_sha256.empty() ? Json() : Json(stamp.course_sha256);
  const std::string header = json_text(top);
  write(header.substr(0, header.rfind("\n}")) + ",\n  \"students\": [");
  for (const StudentResults& student : students) {
    nlohmann::ordered_json entry;
    entry["id"] = student.id;
    entry["name"] = student.name;
    add_results(entry, student.results);
    add_final_marks(entry, student);
    std::string text = &student == &students.front() ? "" : ",";
    for (const std::string& line : split_lines(json_text(entry))) {
      text += "\n    " + line;
    }
    write(text);
  }
  write("\n  ]\n}\n");
}

}  // namespace gpulab
