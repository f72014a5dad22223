#include <nlohmann/json.hpp>

#include "judge/naming.hpp"
#include "report/json.hpp"
#include "report/trace/item_steps.hpp"
#include "report/trace/report.hpp"
#include "report/trace/wording.hpp"

namespace gpulab {
namespace {

using Json = nlohmann::ordered_json;

constexpr int trace_format = 1;

Json id_json(const Triple& id, const Range& range) {
  return std::vector(id.begin(), id.begin() + range.dimensions);
}

Json doer_json(const FollowedCase& run, const Doer& by) {
  const Range& range = range_of(run, by);
  const ItemIds ids = ids_of(range, by.group, by.item);
  return {{"launch", launch_number_of(run.trial.plan(), by.step)},
          {"kernel", run.trial.plan().steps[by.step].kernel},
          {"global_id", by.whole_group ? Json() : id_json(ids.global, range)},
          {"local_id", by.whole_group ? Json() : id_json(ids.local, range)},
          {"group_id", id_json(ids.group, range)},
          {"line", by.line},
          {"barriers", by.barriers}};
}

Json flaw_json(Flaw flaw) {
  constexpr std::array names{"", "out-of-bounds", "unset", "undefined"};
  return flaw == Flaw::none ? Json() : Json(names.at(static_cast<std::size_t>(flaw)));
}

Json moment_json(const FollowedCase& run, const Moment& moment) {
  constexpr std::array kinds{"sets",  "reads",  "writes",  "updates", "tests",
                             "waits", "passes", "returns", "ends"};
  Json object{{"kind", kinds.at(static_cast<std::size_t>(moment.kind))}};
  for (const auto& [key, text] : {std::pair{"name", &moment.name},
                                  {"value", &moment.value},
                                  {"old_value", &moment.old_value},
                                  {"function", &moment.function}}) {
    if (!text->empty()) {
      object[key] = *text;
    }
  }
  object["flaw"] = flaw_json(moment.flaw);
  object["race"] = moment.races;
  for (const Doer& writer : moment.writers) {
    object["written_by"].push_back(doer_json(run, writer));
  }
  return object;
}

Json item_json(const FollowedCase& run, const ItemSteps& item) {
  Json object = doer_json(run, item.who);
  object.erase("line");
  object.erase("barriers");
  object["ended"] = item.has_ended();
  for (const LineStep& step : item.steps) {
    Json entry{{"line", step.front().by.line},
               {"barriers", step.front().by.barriers},
               {"rounds", Json::array()},
               {"skipped_before", step.front().skipped}};
    for (const Round& round : step.back().rounds) {
      entry["rounds"].push_back({{"line", round.line}, {"round", round.number}});
    }
    for (const Moment& moment : step) {
      entry["events"].push_back(moment_json(run, moment));
    }
    object["steps"].push_back(std::move(entry));
  }
  return object;
}

Json link_json(const FollowedCase& run, const Link& link) {
  constexpr std::array kinds{"written",  "atomic",        "host-scan",     "input",
                             "constant", "never-written", "out-of-bounds", "not-followed"};
  Json object{{"kind", kinds.at(static_cast<std::size_t>(link.kind))},
              {"cell", link.cell},
              {"value", link.value},
              {"by", link.kind <= Link::Kind::atomic ? doer_json(run, link.by) : Json()},
              {"flaw", flaw_json(link.flaw)},
              {"race", link.races},
              {"complete", link.complete},
              {"from", Json::array()}};
  for (const Use& use : link.uses) {
    object["from"].push_back({{"cell", use.cell},
                              {"value", use.value},
                              {"origin", use.link},
                              {"as_index", use.as_index},
                              {"race", use.races}});
  }
  return object;
}

Json cell_json(const FollowedCase& run, const FollowedCell& cell) {
  const bool at_end = cell.after_step + 1 == run.trial.plan().steps.size();
  Json object{
      {"name", cell.name}, {"expected", nullptr}, {"right", nullptr}, {"origins", Json::array()}};
  if (const auto comparison = at_end ? run.comparison_for(cell.buffer) : std::nullopt) {
    object["expected"] = number_text(comparison->expected(cell.index), comparison->element());
    object["right"] = comparison->is_right(cell.index);
  }
  for (const Link& link : run.outcome.journal.links) {
    object["origins"].push_back(link_json(run, link));
  }
  return object;
}

}  // namespace

std::string trace_json_text(const TraceReport& report) {
  const FollowedCase& run = report.run;
  Json object{{"format", trace_format},
              {"name", report.kind.exercise.name},
              {"file", report.source.path},
              {"case", run.trial.name()},
              {"description", report.kind.describe_case(run.trial)},
              {"launches", launch_count(run.trial.plan())},
              {"outputs_compared", !run.trial.expectations().empty()},
              {"findings", Json::array()},
              {"cell", run.cell ? cell_json(run, *run.cell) : Json()},
              {"work_items", Json::array()}};
  for (const Finding& finding : report.findings) {
    object["findings"].push_back(finding_json(finding));
  }
  for (const ItemSteps& item : steps_by_item(run.outcome.journal)) {
    object["work_items"].push_back(item_json(run, item));
  }
  return json_text(object);
}

}  // namespace gpulab
