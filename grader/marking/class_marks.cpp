#include "grader/marking/class_marks.hpp"

#include <fmt/core.h>

#include "base/text/text.hpp"
#include "grader/marking/local_run.hpp"
#include "report/terminal.hpp"

namespace gpulab {

ClassMarker::ClassMarker(const Course& course, const Selection& selection, const Scheme& scheme,
                         os::Path store)
    : course_(course),
      selection_(selection),
      scheme_(scheme),
      store_(std::move(store)),
      timed_(course, selection, scheme) {}

ClassMarks ClassMarker::mark_here(const std::vector<Submission>& submissions,
                                  const CheckSettings& settings, unsigned jobs,
                                  std::optional<Shard> shard) {
  const Marking marking(course_, selection_, scheme_, settings);
  timed_.require_fit(settings);
  std::vector<Check> checks = marking.checks(submissions);
  if (shard) {
    checks = open_shard(*shard, std::move(checks), marking, settings, store_);
  }
  LocalRun run(settings, store_);
  ClassMarks marks{
      {settings.device.name, settings.outputs_only}, {}, run.check(marking, checks, jobs)};
  timed_.time_answers(marking, checks, settings, store_);
  marks.account += timed_.account();
  if (!shard) {
    marks.students =
        marking.results_of(submissions, timed_.over(std::bind_front(&LocalRun::find, &run)));
    return marks;
  }

  std::map<std::string, Result> spoiled = run.spoiled();
  spoiled.insert(timed_.spoiled().begin(), timed_.spoiled().end());
  for (const auto& [key, result] : spoiled) {
    marks.account += "\n\n" + std::string(trim(format_result(result)));
    marks.debt =
        fmt::format("{} could not be checked\nMend the cause above and run this shard again.",
                    count_of(spoiled.size(), "answer"));
  }
  return marks;
}

ClassMarks ClassMarker::merge(const std::vector<Submission>& submissions,
                              const CheckSettings& settings, std::uint64_t shards) const {
  const Marking marking(course_, selection_, scheme_, settings);
  const Merge merge(shards, marking, store_);
  const std::vector<std::string> debts = merge.debts(marking.checks(submissions));
  return {{merge.devices(), settings.outputs_only},
          marking.results_of(submissions, timed_.over(std::bind_front(&Merge::find, &merge))),
          fmt::format("Merged {}.", count_of(shards, "shard")),
          debts.empty() ? ""
                        : fmt::format("some answers are unchecked, and their students have no mark "
                                      "yet\n{}\nRun those shards, and merge again.",
                                      join(debts, "\n"))};
}

}  // namespace gpulab
