#include "check/host/host_kind.hpp"

#include <algorithm>

#include "base/text/text.hpp"
#include "check/host/compile.hpp"
#include "check/host/own_kernels.hpp"
#include "check/host/testimony.hpp"
#include "judge/findings.hpp"
#include "judge/naming.hpp"

namespace gpulab::host {
namespace {

using Ending = Observation::Ending;

/// Takes the records of the runs that came to an end, up to one that the answer has damaged.
void read_records(Session& session, const std::size_t runs) {
  Observation& worker = session.worker;
  try {
    while (session.records.size() < runs && worker.outcomes.contains(session.records.size())) {
      session.records.push_back(decode_record(worker.records[session.records.size()]));
    }
  } catch (const std::exception&) {
    worker.ending = Ending::crashed;
    worker.reason = "its memory is damaged";
  }
  if (session.records.size() < runs) {
    worker.interrupted_case = session.records.size();
  }
}

/// A broken driver fails in the same ways as a broken answer.
bool may_be_the_driver(const Session& session) {
  return session.worker.ending == Ending::crashed ||
         std::any_of(session.records.begin(), session.records.end(), [](const Record& record) {
           return !record.incidents.empty() &&
                  record.incidents.front().kind == Incident::Kind::build_failure;
         });
}

/// Compiles the answer, and calls it on each case. Throws where the fault is the machine's.
Session run_answer(const Kind& kind, const HostTask& task, const Source& source,
                   const CaseSet& cases, const CheckSettings& settings, bool simulates) {
  CppAnswer answer;
  compile_answer(answer, kind, task, source);
  Session session{answer.compilation(), {}, {}};
  if (!session.compilation.succeeded) {
    return session;
  }

  const os::Path own = os::Path(kind.exercise.home()) / "kernels" / task.kernel_file;
  const os::Path kernel_file = std::filesystem::exists(own)
                                   ? own
                                   : os::Path(kind.exercise.root) / "kernels" / task.kernel_file;
  const Setup setup{task.stage, task.kernel_file.empty() ? "" : os::read_file(kernel_file),
                    contains(kind.exercise.kernels.front(), "cl::Program"), task.kernels,
                    simulates};
  std::vector<Run> runs;
  for (const PreparedCase& prepared : cases.cases) {
    runs.push_back({.lent = &prepared.trial.plan()});
  }
  os::ProcessLimits limits = settings.limits.device;
  // To wait for a GPU that others use looks like sleep.
  if (settings.device.type == DeviceInfo::Type::cpu) {
    limits.sleep_seconds = limits.cpu_seconds / 2;
  }
  session.worker = answer.run(kind.job(encode_setup(setup), std::move(runs), settings.device),
                              {.command = {beside_program("gpulab-host")},
                               .environment = {{"POCL_WORK_GROUP_SPECIALIZATION", "0"}},
                               .limits = limits});
  read_records(session, cases.cases.size());

  std::vector<Site*> sites;
  for (Record& record : session.records) {
    if (!record.incidents.empty() && record.incidents.front().kind == Incident::Kind::breakdown) {
      throw std::runtime_error(record.incidents.front().title);
    }
    for_each_site(record, [&](Site& site) { sites.push_back(&site); });
  }
  answer.find_lines(sites);
  // The made-up machine has no driver to be broken.
  if (task.stage != Stage::made_up_machine && may_be_the_driver(session)) {
    if (const std::string complaint = try_device(settings.device.index); !complaint.empty()) {
      throw std::runtime_error(complaint);
    }
  }
  session.kernel_faults = own_kernel_findings(session.records, settings.limits.simulator);
  return session;
}

}  // namespace

std::vector<KernelInfo> HostKind::signatures() const {
  const std::vector<Token> words = tokenize(exercise.kernels.at(0));
  if (words.size() < 4 || words[0].text != "void" || words[2].text != "(") {
    throw std::invalid_argument("a host exercise's signature must read like \"void name(...)\"");
  }
  KernelInfo function{words[1].text, {}, task_.arguments.size()};
  for (const std::string& name : task_.arguments) {
    function.parameters.push_back({Space::private_memory, "", name});
  }
  return {function};
}

std::string HostKind::describe_launch(const Trial& trial, std::size_t /*step*/) const {
  std::vector<std::string> values = named_values(trial.first_call(), signatures().front());
  if (task_.stage != Stage::made_up_machine) {
    values.insert(values.begin(), count_of(trial.shape().points(), "value"));
  }
  return join(values, ", ");
}

Verdict HostKind::check(const CheckRequest& request) const {
  const CaseSet& cases = request.cases.get();
  if (!request.settings.has_device()) {
    Finding note = breakdown_note("host code needs an OpenCL device, and this check has none",
                                  request.settings.lack_of_device);
    note.explanation = "This costs no points. Check it again with a device.";
    return {.findings = {note}};
  }
  Session session;
  try {
    session = run_answer(*this, task_, request.source, cases, request.settings,
                         !request.settings.outputs_only);
  } catch (const std::runtime_error& error) {
    return {.findings = {breakdown_note("the answer could not be run", error.what())}};
  }
  return verdict_on({*this, request.source, cases}, task_, session);
}

void HostKind::gather(Explanation& explanation, const CheckSettings& settings) const {
  const PreparedCase sample{explanation.chosen ? *explanation.chosen : prepare(exercise.sample),
                            {}};
  // Twice, so that the times are not those of a driver that is still loading its kernels.
  const Session session =
      run_answer(*this, task_, explanation.source, {{}, {sample, sample}}, settings, false);
  if (!session.records.empty()) {
    explanation.record = session.records.back();
    explanation.recorded_case = describe_launch(sample.trial, 0);
  }
}

}  // namespace gpulab::host
