#include "report/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text/text.hpp"
#include "report/terminal.hpp"
#include "run/settings.hpp"

namespace gpulab {
namespace {

using Json = nlohmann::ordered_json;

void add_points(Json& object, const Points& points, bool known) {
  object["score"] = known ? points_number(points.earned) : Json();
  object["max_score"] = points_number(points.possible);
}

Json result_json(const Result& result) {
  const bool known = result.has_mark();
  Json object;
  object["name"] = result.name;
  object["status"] = name_of(result.status);
  add_points(object, result.points(), known);
  object["lab"] = result.lab;
  object["file"] = result.path;
  if (result.is_warm_up) {
    object["warm_up"] = true;
  }
  add_points(object["parts"]["output"], result.output, known);
  add_points(object["parts"]["safety"], result.safety, known);
  add_points(object["parts"]["efficiency"], result.efficiency, known);
  if (result.speed.possible > 0) {
    add_points(object["parts"]["speed"], result.speed, known);
  }
  if (result.times.seconds > 0) {
    object["seconds"] = result.times.seconds;
    object["reference_seconds"] = result.times.reference_seconds;
  }
  if (!result.only_case.empty()) {
    object["case"] = result.only_case;
    object["outputs_compared"] = result.outputs_compared;
  }
  object["second_opinion"] = name_of(result.second_opinion);
  object["groups"] = Json::object();
  for (const GroupMark& group : result.groups) {
    object["groups"][group.name] = group.passed;
  }
  object["costs"] = Json::object();
  for (const MeasuredCost& cost : result.costs) {
    Json& entry = object["costs"][std::string(text_of(cost.metric).key)];
    entry["measured"] = cost.measured;
    entry["allowed"] = cost.allowed;
  }
  object["findings"] = Json::array();
  for (const Finding& finding : result.findings) {
    object["findings"].push_back(finding_json(finding));
  }
  return object;
}

}  // namespace

Json points_number(double points) {
  const double rounded = to_hundredths(points);
  return rounded == std::floor(rounded) ? Json(static_cast<std::int64_t>(rounded)) : Json(rounded);
}

Json finding_json(const Finding& finding) {
  std::vector<std::string> message = finding_details(finding);
  message.insert(message.begin(), finding.title);
  Json object;
  object["code"] = name_of(finding.code);
  object["severity"] = name_of(finding.severity);
  object["line"] = finding.line;
  object["message"] = join(message, "\n");
  object["case"] = finding.case_name.empty() ? Json() : Json(finding.case_name);
  object["lines"] = Json::array();
  for (const Excerpt& excerpt : finding.excerpts) {
    object["lines"].push_back(excerpt.line);
  }
  return object;
}

void add_results(Json& object, const std::vector<Result>& results) {
  const Total total = total_of(results);
  add_points(object, total.points, total.complete);
  object["exercises"] = Json::array();
  for (const Result& result : results) {
    object["exercises"].push_back(result_json(result));
  }
}

std::string RunFacts::place() const {
  return device == no_device ? "the simulator alone"
                             : device + (outputs_only ? ", outputs only" : "");
}

Json results_header(const RunFacts& facts) {
  Json object;
  object["format"] = results_format;
  object["device"] = facts.device;
  object["outputs_only"] = facts.outputs_only;
  return object;
}

std::string json_text(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string check_report(const RunFacts& facts, const std::vector<Result>& results) {
  Json report = results_header(facts);
  add_results(report, results);
  return json_text(report);
}

}  // namespace gpulab
