#include "grader/publish/earlier_marks.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "judge/result.hpp"
#include "report/json.hpp"

namespace gpulab {
namespace {

using Entries = nlohmann::json::array_t;

BriefMark scores_in(const nlohmann::json& object) {
  const auto number = [](const nlohmann::json& value) {
    return value.is_null() ? std::nullopt : std::optional(value.get<double>());
  };
  BriefMark mark{number(object.at("score")), object.at("max_score").get<double>(), {}};
  mark.automatic_score = number(object.value("automatic_score", object.at("score")));
  if (const auto hash = object.find("source_sha256"); hash != object.end()) {
    mark.source = hash->is_null() ? "" : hash->get<std::string>();
  }
  return mark;
}

BriefMarks marks_in(const nlohmann::json& student) {
  BriefMarks marks;
  if (student.contains("score")) {
    marks[""] = scores_in(student);
  }
  for (const nlohmann::json& exercise : student.at("exercises").get_ref<const Entries&>()) {
    BriefMark& mark = marks[exercise.at("name").get<std::string>()] = scores_in(exercise);
    for (const nlohmann::json& finding : exercise.at("findings").get_ref<const Entries&>()) {
      if (finding.at("severity").get<std::string>() == name_of(Severity::error)) {
        mark.error_codes.insert(finding.at("code").get<std::string>());
      }
    }
  }
  return marks;
}

}  // namespace

std::string read_earlier_marks(const os::Path& file, const MarksVisitor& visit,
                               std::optional<RunStamp>& stamp) {
  constexpr const char* foreign = "is not in the format that gpulab grade writes";
  std::ifstream stream;
  // To open a pipe would wait for a writer.
  if (std::error_code absent; std::filesystem::is_regular_file(file, absent)) {
    stream.open(file, std::ios::binary);
  }
  if (!stream.is_open()) {
    return "cannot be read";
  }
  using Event = nlohmann::json::parse_event_t;
  const auto is_kept = [&](int depth, Event event, const nlohmann::json& parsed) {
    if (depth == 1 && event == Event::key) {
      return parsed == "format" || parsed == "students" || parsed == "kit_version" ||
             parsed == "course_sha256";
    }
    if (depth == 2 && event == Event::object_end) {
      visit(parsed.at("id").get<std::string>(), parsed.value("name", ""), marks_in(parsed));
      return false;
    }
    return true;
  };
  try {
    const nlohmann::json rest = nlohmann::json::parse(stream, is_kept);
    if (rest.contains("kit_version")) {
      const nlohmann::json& course = rest.at("course_sha256");
      stamp = {rest.at("kit_version").get<std::string>(), "",
               course.is_null() ? "" : course.get<std::string>()};
    }
    // Whatever is left among the students was no student.
    const bool ours = rest.at("format") == results_format &&
                      rest.at("students").get_ref<const Entries&>().empty();
    return ours ? "" : foreign;
  } catch (const nlohmann::json::parse_error&) {
    return "is damaged";
  } catch (const nlohmann::json::exception&) {
    return foreign;
  } catch (const std::ios::failure&) {
    return "cannot be read";
  }
}

}  // namespace gpulab
