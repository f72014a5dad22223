#include "report/json.hpp"

#include <nlohmann/json.hpp>

#include "report/estimate_text.hpp"
#include "report/sanitize/formats.hpp"

namespace gpulab::sanitize {
namespace {

using Json = nlohmann::ordered_json;

Json kernel_json(const KernelSummary& kernel, const std::string& gpu) {
  Json accesses = Json::array();
  for (const CostlyAccess& access : kernel.costliest) {
    accesses.push_back({{"file", access.place.file},
                        {"line", access.place.line},
                        {"access", access.name},
                        {"metric", text_of(access.metric).key},
                        {"amount", access.amount},
                        {"wasted", access.wasted}});
  }
  Json estimate = kernel.time ? estimate_json(*kernel.time, gpu) : Json();
  if (kernel.time && kernel.time->line != 0) {
    estimate["file"] = kernel.slowest_place.file;
    estimate["line"] = kernel.slowest_place.line;
  }
  return {
      {"name", kernel.name},         {"file", kernel.place.file},      {"line", kernel.place.line},
      {"launches", kernel.launches}, {"costliest_accesses", accesses}, {"estimate", estimate}};
}

}  // namespace

std::string report_json(const Report& report, const std::vector<std::string>& command) {
  Json object{{"format", results_format},
              {"command", command},
              {"program_status", report.end.status},
              {"errors", report.count(Severity::error)},
              {"warnings", report.count(Severity::warning)},
              {"launches",
               {{"checked", report.checked_launches},
                {"not_checked", report.unchecked_launches},
                {"skipped", report.skipped_launches}}},
              {"findings", Json::array()},
              {"kernels", Json::array()}};
  for (const PlacedFinding& placed : report.findings) {
    Json finding = finding_json(placed.finding);
    finding["file"] = placed.file;
    finding["kernel"] = placed.kernel.empty() ? Json() : Json(placed.kernel);
    finding["count"] = placed.count == 0 ? Json() : Json(placed.count);
    object["findings"].push_back(finding);
  }
  for (const KernelSummary& kernel : report.kernels) {
    object["kernels"].push_back(kernel_json(kernel, report.gpu));
  }
  return json_text(object);
}

}  // namespace gpulab::sanitize
