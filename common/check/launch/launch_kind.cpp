#include "check/launch/launch_kind.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "check/launch/launch_code.hpp"
#include "course/source/signature.hpp"
#include "judge/findings.hpp"
#include "protocol/signature_match.hpp"

namespace gpulab::launch {
namespace {

/// Stores `value` in the first output, with a work-item for each of the first size.
std::string launching_stores(const Kind& kind, std::string_view value) {
  const Trial sample = kind.prepare(kind.exercise.sample);
  const std::vector<Buffer>& buffers = sample.plan().buffers;
  const auto first = [&](bool read_only) {
    const auto found = std::ranges::find_if(
        buffers, [&](const Buffer& buffer) { return buffer.read_only == read_only; });
    return (found == buffers.end() ? buffers.front() : *found).name;
  };
  const std::vector<Parameter> parameters = kind.signatures().front().parameters;
  const auto size = std::ranges::find_if(
      parameters, [](const Parameter& parameter) { return parameter.type == "uint"; });
  return fmt::format(
      "#ifdef __cplusplus\n{} {{ queue.launch(\"lazy\", {}, 1, {}, {}); }}\n#else\n"
      "kernel void lazy(global const uint* in, global uint* out) {{\n"
      "  size_t cell = get_global_id(0);\n  out[cell] = {};\n}}\n#endif\n",
      kind.exercise.kernels.front(), size == parameters.end() ? "1" : size->name, first(true),
      first(false), value);
}

}  // namespace

/// The queue is left out, since a case gives no argument for it.
std::vector<KernelInfo> LaunchKind::signatures() const {
  constexpr std::string_view queue = "Queue& queue, ";
  const std::string& signature = exercise.kernels.at(0);
  if (!signature.starts_with("void ") || !contains(signature, queue)) {
    throw std::invalid_argument(
        "the signature of launch code must read like \"void name(Queue& queue, Buffer in, uint "
        "n)\"");
  }
  KernelInfo function = parse_signature("kernel " + replace_all(signature, queue, ""));
  for (Parameter& parameter : function.parameters) {
    if (parameter.type == "Buffer") {
      parameter = {Space::global, "", parameter.name};
    }
  }
  return {function};
}

/// Names the buffers.
void LaunchKind::complete(Trial& trial) const {
  const KernelInfo function = signatures().front();
  if (trial.plan().steps.size() != 1) {
    throw std::invalid_argument("a case calls launch code once");
  }
  const std::vector<Argument>& arguments = trial.first_call().arguments;
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    const Parameter& parameter = function.parameters[position];
    if ((arguments[position].kind == Argument::Kind::buffer) !=
        (parameter.space == Space::global)) {
      throw std::invalid_argument(
          fmt::format("the argument for {} is not a Buffer", parameter.name));
    }
    if (parameter.space == Space::global) {
      trial.name_buffer({arguments[position].buffer}, parameter.name);
    }
  }
}

std::vector<KernelInfo> LaunchKind::wanted_kernels(const std::vector<Run>& runs) const {
  std::vector<KernelInfo> kernels;
  for (const Run& run : runs) {
    add_launched_kernels(run.sent_plan().steps, kernels);
  }
  return kernels;
}

Planner LaunchKind::planner(const Source& source) const {
  return std::bind_front(&LaunchCode::plan, std::make_shared<const LaunchCode>(*this, source));
}

Verdict LaunchKind::check(const CheckRequest& request) const {
  // The cases are drawn while the C++ compiler runs.
  std::future<Planner> compiled =
      std::async(std::launch::async, [&] { return planner(request.source); });
  CaseSet cases = request.cases.get();
  std::vector<Trial*> trials;
  for (PreparedCase& prepared : cases.cases) {
    trials.push_back(&prepared.trial);
    // Launch code is allowed much longer on long inputs, so an endless loop spares all later cases
    // for that kind of device.
    prepared.batch = prepared.trial.shape().target.is_gpu ? 0 : 1;
  }
  Planning planning;
  try {
    planning = compiled.get()({trials.begin(), trials.end()}, std::nullopt);
  } catch (const std::runtime_error& error) {
    return {.findings = {breakdown_note("the launch code could not be run", error.what())}};
  }
  if (has_error(planning.findings)) {
    return {.state = Verdict::State::marked, .findings = planning.findings};
  }
  planning.rewrite(trials);

  const auto with_planning = [&](Verdict verdict) {
    append(verdict.findings, planning.findings);
    return verdict;
  };
  CheckRequest whole = request;
  if (request.preview) {
    whole.preview = [&](Verdict verdict) { request.preview(with_planning(std::move(verdict))); };
  }
  return with_planning(check_kernels(whole, cases));
}

std::vector<LazyAnswer> LaunchKind::lazy_answers() const {
  return {{"a kernel that writes zeros", launching_stores(*this, "0")},
          {"a kernel that copies its input", launching_stores(*this, "in[cell]")}};
}

}  // namespace gpulab::launch
