#include <algorithm>
#include <stdexcept>

#include "protocol/record/as_json.hpp"
#include "protocol/wire.hpp"

namespace gpulab {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelNeeds, name, extents)
}  // namespace gpulab

namespace gpulab::host {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BufferFacts, site, bytes, copied, uses_host_memory)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Incident, kind, title, advice, site, log, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Holding, type, site, call)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OwnLaunch, command, job)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Record, commands, flushes, buffers, builds, incidents, holdings,
                                   output_cells, produced_cells, reported_nanoseconds, exception,
                                   thrown_at, own_launches)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Setup, stage, kernel_source, builds_program, kernels,
                                   keeps_own_launches)

namespace {

bool is_coherent(const Record& record) {
  bool coherent = record.commands.size() <= most_commands;
  for (std::size_t index = 0; index < record.commands.size(); ++index) {
    const Command& command = record.commands[index];
    coherent = coherent && command.kind <= Command::Kind::profile && command.subject <= index;
    for (const std::size_t awaited : command.waits) {
      coherent = coherent && awaited < index;
    }
    for (const Access& access : command.accesses) {
      coherent = coherent && access.buffer < record.buffers.size();
    }
  }
  for (const OwnLaunch& launch : record.own_launches) {
    const Job job = decode_job(launch.job);
    coherent = coherent && launch.command < record.commands.size() && job.kernels.size() == 1 &&
               job.runs.size() == 1 && job.runs.front().plan.steps.size() == 1;
  }
  return coherent && std::all_of(record.incidents.begin(), record.incidents.end(),
                                 [](const Incident& incident) {
                                   return incident.kind <= Incident::Kind::breakdown;
                                 });
}

}  // namespace

std::string encode_setup(const Setup& setup) { return nlohmann::json(setup).dump(); }

Setup decode_setup(const std::string& text) { return nlohmann::json::parse(text).get<Setup>(); }

Bytes encode_record(const Record& record) { return nlohmann::json::to_cbor(record); }

Record decode_record(const Bytes& bytes) {
  auto record = nlohmann::json::from_cbor(bytes).get<Record>();
  if (!is_coherent(record)) {
    throw std::runtime_error("the record contradicts itself");
  }
  return record;
}

void for_each_site(Record& record, const std::function<void(Site&)>& visit) {
  const auto visit_all = [&](auto& entries) {
    for (auto& entry : entries) {
      visit(entry.site);
    }
  };
  visit_all(record.commands);
  visit_all(record.buffers);
  visit_all(record.incidents);
  visit_all(record.holdings);
  std::for_each(record.builds.begin(), record.builds.end(), visit);
  visit(record.thrown_at);
}

}  // namespace gpulab::host
