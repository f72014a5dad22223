#include "grader/marking/result_store.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "grader/marking/digest.hpp"

// A record is a heading, with the format and a checksum, and then the result as a line of JSON.

namespace gpulab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Excerpt, line, label, text)
// An older record lacks the last two.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Finding, code, severity, line, title, excerpts,
                                                table, explanation, seen_with, case_name,
                                                trace_command)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Points, earned, possible)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GroupMark, name, passed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MeasuredCost, metric, measured, allowed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Times, seconds, reference_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shares, output, safety, efficiency)
// The path is left out: it is the student's, and a record serves all who wrote the same.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, name, lab, status, output, safety, efficiency, groups,
                                   costs, findings, times, second_opinion, state, outputs_only,
                                   shares, safe_for_device, serial)

os::Path ResultStore::path_of(const std::string& key) const {
  const std::string name = digest_of({key, device_});
  return folder_ / name.substr(0, 2) / (name + ".result");
}

std::string ResultStore::heading_of(const std::string& key, std::string_view body) const {
  constexpr int record_format = 1;
  return fmt::format("gpulab result {} {}\n", record_format, digest_of({key, device_, body}));
}

std::optional<Result> ResultStore::find(const std::string& key) const {
  constexpr std::size_t most_bytes = std::size_t{16} << 20U;
  try {
    const std::string record = os::read_file(path_of(key), most_bytes);
    const std::string body = record.substr(record.find('\n') + 1);
    if (record != heading_of(key, body) + body) {
      return std::nullopt;
    }
    return nlohmann::json::parse(body).get<Result>();
  } catch (const std::system_error&) {
    return std::nullopt;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

void ResultStore::keep(const std::string& key, const Result& result) const {
  if (result.status != Status::unchecked) {
    const std::string body =
        nlohmann::json(result).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) +
        "\n";
    os::write_file(path_of(key), heading_of(key, body) + body);
  }
}

}  // namespace gpulab
