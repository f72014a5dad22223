#include <nlohmann/json.hpp>

#include "report/estimate_text.hpp"
#include "report/json.hpp"
#include "report/timing/report.hpp"

namespace gpulab::bench {
namespace {

using Json = nlohmann::ordered_json;

const char* key_of(Arithmetic arithmetic) {
  constexpr std::array keys{"integer", "float", "popcount"};
  return keys.at(static_cast<std::size_t>(arithmetic));
}

Json entry_json(const Entry& entry, const Workload& workload, const Roofs& roofs) {
  constexpr std::array kinds{"answer", "reference", "one_core"};
  Json object;
  object["kind"] = kinds.at(static_cast<std::size_t>(entry.kind));
  object["label"] = entry.label;
  object["origin"] = entry.origin;
  object["status"] = entry.status();
  if (entry.is_timed()) {
    const double seconds = entry.timing.median();
    object["seconds"] = seconds;
    object["runs"] = entry.timing.seconds;
    object["bytes_per_second"] = workload.bytes / seconds;
    object["operations_per_second"] =
        workload.operations > 0 ? Json(workload.operations / seconds) : Json();
    object["roof_share"] =
        entry.kind == Entry::Kind::one_core ? Json() : Json(roofs.share(workload, seconds));
  }
  if (entry.forecast) {
    object["estimate"] = estimate_json(entry.forecast->answer, entry.forecast->gpu);
    object["estimate"]["case"] = entry.forecast->size;
  }
  object["findings"] = Json::array();
  for (const Finding& finding : entry.obstacles().findings) {
    object["findings"].push_back(finding_json(finding));
  }
  return object;
}

Json contest_json(const Contest& contest, const Roofs& roofs) {
  const Workload& workload = contest.workload;
  const bool laid_out = !contest.description.empty();
  const bool counted = workload.operations > 0;
  Json object;
  object["name"] = contest.name;
  object["size"] = contest.size > 0 ? Json(contest.size) : Json();
  object["case"] = laid_out ? Json(contest.description) : Json();
  object["bytes"] = laid_out ? Json(static_cast<std::uint64_t>(workload.bytes)) : Json();
  object["operations"] = counted ? Json(static_cast<std::uint64_t>(workload.operations)) : Json();
  object["arithmetic"] = counted ? Json(key_of(workload.arithmetic)) : Json();
  for (const Entry& entry : contest.entries) {
    object["entries"].push_back(entry_json(entry, workload, roofs));
  }
  return object;
}

}  // namespace

std::string report_json(const Report& report) {
  Json document;
  document["format"] = results_format;
  document["device"] = report.device;
  document["roofs"] = Json::object();
  if (report.roofs.bytes_per_second > 0) {
    document["roofs"]["copy"] = report.roofs.bytes_per_second;
  }
  for (const auto& [arithmetic, rate] : report.roofs.operations_per_second) {
    document["roofs"][key_of(arithmetic)] = rate;
  }
  document["exercises"] = Json::array();
  for (const Contest& contest : report.contests) {
    document["exercises"].push_back(contest_json(contest, report.roofs));
  }
  return json_text(document);
}

}  // namespace gpulab::bench
