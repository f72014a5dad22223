#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/text.hpp"
#include "judge/fault_wording.hpp"
#include "judge/naming.hpp"
#include "protocol/signature_match.hpp"
#include "report/explain/drawing_data.hpp"

namespace gpulab {
namespace {

using nlohmann::json;

/// Stands for the work-item in an async copy.
constexpr std::int64_t whole_group_item = -1;

std::int64_t cell_at(const Variable& variable, std::int64_t offset) {
  const auto bytes = static_cast<std::int64_t>(variable.element_bytes);
  return (offset < 0 ? offset - bytes + 1 : offset) / bytes;
}

const char* verb_for(Action action) {
  return action == Action::read ? "read" : action == Action::atomic ? "atomic" : "write";
}

Triple groups_of(const Range& range) {
  return {range.global[0] / range.local[0], range.global[1] / range.local[1],
          range.global[2] / range.local[2]};
}

std::size_t flatten(const Triple& id, const Triple& size) {
  return id[0] + size[0] * (id[1] + size[1] * id[2]);
}

/// The cells in a row of the buffer that a parameter receives, or 0.
std::size_t buffer_columns(const Variable& variable, const KernelInfo& kernel, const Step& step,
                           const Trial& trial) {
  for (std::size_t position = 0; position < step.arguments.size(); ++position) {
    const Argument& argument = step.arguments[position];
    if (argument.kind == Argument::Kind::buffer &&
        kernel.parameters.at(position).name == variable.name) {
      const Layout& layout = trial.layout({argument.buffer});
      return size_of(trial.plan().buffers.at(argument.buffer).element) * layout.width *
             layout.lanes / variable.element_bytes;
    }
  }
  return 0;
}

json event_json(const TraceEvent& event, const Variable& variable) {
  return {event.group,
          event.interval,
          event.whole_group ? whole_group_item : event.item,
          event.variable,
          cell_at(variable, event.offset),
          cell_at(variable, event.offset + event.bytes - 1),
          verb_for(event.action),
          event.line,
          event.racy ? 1 : 0};
}

/// A stray access may be the only one to its array, which then joins `variables`.
json fault_json(const Fault& fault, const Range& range, std::vector<Variable>& variables) {
  const Finding finding = word_fault(fault, range);
  std::vector<std::string> labels;
  for (const Excerpt& excerpt : finding.excerpts) {
    if (!excerpt.label.empty()) {
      labels.push_back("line " + std::to_string(excerpt.line) + ": " + excerpt.label);
    }
  }
  const Actor& actor = fault.actor;
  json described{{"title", finding.title},
                 {"detail", join(labels, "; ")},
                 {"line", actor.line},
                 {"group", flatten(actor.group_id, groups_of(range))}};

  const Variable& variable = fault.variable;
  if (fault.kind == Fault::Kind::out_of_bounds && variable.space != Space::private_memory &&
      !variable.name.empty()) {
    const auto known = std::ranges::find_if(variables, [&](const Variable& other) {
      return other.name == variable.name && other.space == variable.space;
    });
    const auto index = static_cast<std::size_t>(known - variables.begin());
    if (index == variables.size()) {
      variables.push_back(variable);
    }
    Triple local_id{};
    for (std::size_t axis = 0; axis < local_id.size(); ++axis) {
      local_id[axis] = (actor.global_id[axis] - range.offset[axis]) % range.local[axis];
    }
    const auto item = static_cast<std::int64_t>(flatten(local_id, range.local));
    described["stray"] = {{"item", actor.whole_group ? whole_group_item : item},
                          {"variable", index},
                          {"cell", cell_at(variable, fault.offset)},
                          {"action", verb_for(actor.action)}};
  }
  return described;
}

/// The page puts the launch's number and its kernel in front.
std::string launch_text(const Conventions& kind, const Trial& trial, std::size_t step) {
  const Step& launch = trial.plan().steps.at(step);
  if (launch.line == 0) {
    return kind.describe_launch(trial, step);
  }
  return fmt::format("from line {}, in {} of {}; {}", launch.line,
                     count_of(groups_of(launch.range)[0], "group"), launch.range.local[0],
                     kind.describe_launch(trial, step));
}

json launch_json(const Explanation& explanation, const CaseRun& run, const Trace& trace) {
  // Enough to see a loop go round.
  constexpr std::size_t most_events_of_endless_loop = 2000;
  const Step& step = run.trial.plan().steps.at(trace.step);
  const Range& range = step.range;
  const bool endless = run.endless_loop() != nullptr && run.endless_loop()->step == trace.step;

  // Launch code may make hundreds of launches, mostly alike, and each would add up to a megabyte.
  constexpr std::size_t most_launches_in_full = 6;
  const bool abridged = step.line != 0 && trace.step >= most_launches_in_full &&
                        std::ranges::none_of(run.outcome.faults, [&](const Fault& fault) {
                          return fault.step == trace.step;
                        });

  json events = json::array();
  for (const TraceEvent& event : trace.events) {
    if (!(endless || abridged) || events.size() < most_events_of_endless_loop) {
      events.push_back(event_json(event, trace.variables.at(event.variable)));
    }
  }
  std::vector<Variable> variables = trace.variables;
  json faults = json::array();
  for (const Fault& fault : run.outcome.faults) {
    if (fault.step == trace.step && explanation.reports(fault, run.trial)) {
      faults.push_back(fault_json(fault, range, variables));
    }
  }
  const KernelInfo& kernel = *find_kernel(explanation.kernels, step.kernel);
  json arrays = json::array();
  for (const Variable& variable : variables) {
    arrays.push_back(
        {{"name", variable.name},
         {"space", name_of(variable.space)},
         {"length", variable.bytes / variable.element_bytes},
         {"indexed", variable.indexed},
         {"declaredColumns", variable.columns},
         {"columns", variable.columns > 0 ? variable.columns
                                          : buffer_columns(variable, kernel, step, run.trial)}});
  }
  return {{"kernel", step.kernel},
          {"description", launch_text(*explanation.kind, run.trial, trace.step)},
          {"dimensions", range.dimensions},
          {"local", range.local},
          {"groups", groups_of(range)},
          {"offset", range.offset},
          {"variables", arrays},
          {"truncated", trace.truncated || events.size() < trace.events.size()},
          {"events", events},
          {"faults", faults}};
}

}  // namespace

std::string trace_json(const Explanation& explanation, const CaseRun& run) {
  json steps = json::array();
  std::size_t next_step = 0;
  for (const Trace& trace : run.outcome.traces) {
    steps.push_back(launch_json(explanation, run, trace));
    // Only the host's own steps leave no trace.
    steps.back()["afterHostScan"] = trace.step > next_step;
    next_step = trace.step + 1;
  }
  return steps.dump(-1, ' ', false, json::error_handler_t::replace);
}

}  // namespace gpulab
