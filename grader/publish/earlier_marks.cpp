#include "grader/publish/earlier_marks.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "judge/result.hpp"
#include "report/json.hpp"

namespace gpulab {
namespace {

using Entries = nlohmann::json::array_t;

BriefMarks marks_in(const nlohmann::json& student) {
  BriefMarks marks;
  for (const nlohmann::json& exercise : student.at("exercises").get_ref<const Entries&>()) {
    BriefMark& mark = marks[exercise.at("name").get<std::string>()];
    if (!exercise.at("score").is_null()) {
      mark.score = exercise.at("score").get<double>();
    }
    mark.max_score = exercise.at("max_score").get<double>();
    for (const nlohmann::json& finding : exercise.at("findings").get_ref<const Entries&>()) {
      if (finding.at("severity").get<std::string>() == name_of(Severity::error)) {
        mark.error_codes.insert(finding.at("code").get<std::string>());
      }
    }
  }
  return marks;
}

}  // namespace

std::string read_earlier_marks(
    const os::Path& file,
    const std::function<void(const std::string& id, const BriefMarks&)>& visit) {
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
      return parsed == "format" || parsed == "students";
    }
    if (depth == 2 && event == Event::object_end) {
      visit(parsed.at("id").get<std::string>(), marks_in(parsed));
      return false;
    }
    return true;
  };
  try {
    const nlohmann::json rest = nlohmann::json::parse(stream, is_kept);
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
