#include "report/explain/inside_data.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/naming.hpp"
#include "report/trace/item_steps.hpp"
#include "report/trace/origin_tree.hpp"
#include "report/trace/wording.hpp"

namespace gpulab {
namespace {

class InsideData {
  using Json = nlohmann::json;

 public:
  explicit InsideData(const FollowedCase& run)
      : run_(run), plan_(run.trial.plan()), journal_(run.outcome.journal) {
    // Intermediate results may differ from the usual ones in an answer that is right.
    const bool fails = run.mismatch().has_value();
    for (std::size_t buffer = 0; buffer < plan_.buffers.size(); ++buffer) {
      comparisons_.push_back(fails || run.is_result(buffer) ? run.comparison_for(buffer)
                                                            : std::nullopt);
    }
    for (const Snapshot& snapshot : journal_.snapshots) {
      for (const Change& change : snapshot.changes) {
        for (const auto& place : numbers_of(change)) {
          last_writes_[place] = change.time;
        }
      }
    }
  }

  [[nodiscard]] std::string text() const {
    Json data{{"origins", Json::array()},
              {"path", Json::array()},
              {"sheets", sheets()},
              {"arrays", Json::array()},
              {"groups", groups()}};
    for (const OriginRow& row : origin_rows(run_, false)) {
      data["origins"].push_back({{"value", row.value},
                                 {"origin", row.origin},
                                 {"trouble", row.trouble},
                                 {"time", row.time}});
    }
    for (const Link& link : journal_.links) {
      if (link.kind <= Link::Kind::atomic) {
        data["path"].push_back(link.by.time);
      }
    }
    for (const SharedArray& array : journal_.arrays) {
      data["arrays"].push_back({{"name", array.name},
                                {"space", name_of(array.space)},
                                {"columns", columns_of(array)},
                                {"indexed", array.indexed}});
    }
    return data.dump(-1, ' ', false, Json::error_handler_t::replace);
  }

 private:
  /// The buffer and the index of each number that the change leaves for good.
  [[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>> numbers_of(
      const Change& change) const {
    const SharedArray& array = journal_.arrays.at(change.array);
    std::vector<std::pair<std::size_t, std::size_t>> places;
    if (change.lasts) {
      const Buffer& buffer = plan_.buffers.at(array.buffer);
      const std::size_t bytes = size_of(buffer.element);
      const std::size_t end = std::min((change.cell + 1) * array.cell_bytes, buffer.bytes.size());
      for (std::size_t index = change.cell * array.cell_bytes / bytes; index * bytes < end;
           ++index) {
        places.emplace_back(array.buffer, index);
      }
    }
    return places;
  }

  [[nodiscard]] bool is_wrong(std::size_t buffer, std::size_t index) const {
    const std::optional<Comparison>& comparison = comparisons_[buffer];
    return comparison && !comparison->is_right(index);
  }

  [[nodiscard]] std::size_t columns_of(const SharedArray& array) const {
    if (array.buffer == no_buffer) {
      return array.columns;
    }
    const Layout& layout = run_.trial.layout({array.buffer});
    return size_of(plan_.buffers[array.buffer].element) * layout.width * layout.lanes /
           array.cell_bytes;
  }

  static std::string heading_of(const Layout& layout, std::size_t index) {
    const std::size_t point = index / layout.lanes;
    return (layout.width == 0
                ? std::to_string(point)
                : fmt::format("[{}][{}]", point / layout.width, point % layout.width)) +
           (layout.lanes == 1 ? "" : fmt::format(".s{:x}", index % layout.lanes));
  }

  [[nodiscard]] Json result_cell(std::size_t buffer, std::size_t index) const {
    const auto write = last_writes_.find({buffer, index});
    return {{"text", result_text(run_, buffer, index)},
            {"time", write == last_writes_.end() ? 0 : write->second},
            {"wrong", is_wrong(buffer, index)}};
  }

  /// A stretch of one buffer, around the followed cell if it has that or is of the same size.
  [[nodiscard]] Json sheet(std::size_t buffer, bool is_output) const {
    constexpr std::size_t most_numbers = 64;
    const Buffer& before = plan_.buffers[buffer];
    const auto count_in = [](const Buffer& one) { return one.bytes.size() / size_of(one.element); };
    const std::size_t count = count_in(before);
    const std::size_t focus =
        run_.cell && count_in(plan_.buffers[run_.cell->buffer]) == count ? run_.cell->index : 0;
    const std::size_t shown = std::min(count, most_numbers);
    const std::size_t first =
        count == shown ? 0 : std::min(focus - std::min<std::size_t>(focus, 4), count - shown);
    const std::optional<Comparison>& comparison = comparisons_[buffer];
    Json sheet{{"name", buffer_name(run_.kernels, plan_, buffer)}, {"count", count}};
    for (std::size_t index = first; index < first + shown; ++index) {
      sheet["headings"].push_back(heading_of(run_.trial.layout({buffer}), index));
      if (!before.poisoned) {
        sheet["input"].push_back(
            number_text(value_at(before.bytes, before.element, index), before.element));
      }
      if (is_output) {
        sheet["actual"].push_back(result_cell(buffer, index));
      }
      if (is_output && comparison) {
        sheet["expected"].push_back(std::isinf(comparison->allowed_error(index))
                                        ? "any"
                                        : number_text(comparison->expected(index), before.element));
      }
    }
    return sheet;
  }

  [[nodiscard]] Json sheets() const {
    Json inputs = Json::array();
    Json outputs = Json::array();
    for (std::size_t buffer = 0; buffer < plan_.buffers.size(); ++buffer) {
      if (run_.is_result(buffer)) {
        outputs.push_back(sheet(buffer, true));
      } else if (!plan_.buffers[buffer].poisoned) {
        inputs.push_back(sheet(buffer, false));
      }
    }
    inputs.insert(inputs.end(), outputs.begin(), outputs.end());
    return inputs;
  }

  [[nodiscard]] Json event(const Moment& moment) const {
    Json object{{"text", moment_text(moment)}};
    if (moment.kind == Moment::Kind::writes || moment.kind == Moment::Kind::updates) {
      object["time"] = moment.by.time;
    }
    if (const std::string trouble = trouble_text(moment.flaw, moment.races); !trouble.empty()) {
      object["trouble"] = trouble;
    }
    if (moment.kind == Moment::Kind::sets) {
      object["sets"] = {moment.function, moment.name, moment.value};
    }
    if (!moment.writers.empty()) {
      const Doer& writer = moment.writers.front();
      object["from"] = {doer_text(run_, writer, moment.by.step), writer.time};
    }
    return object;
  }

  [[nodiscard]] Json item(const ItemSteps& steps) const {
    Json object{{"id", global_id_text(run_, steps.who)}, {"ended", steps.has_ended()}};
    object["first"] = steps.is(run_.items.front());
    for (const LineStep& step : steps.steps) {
      Json entry{{"line", step.front().by.line}};
      for (const Moment& moment : step) {
        entry["events"].push_back(event(moment));
      }
      if (const std::vector<Round>& rounds = step.back().rounds; !rounds.empty()) {
        entry["round"] = {rounds.back().number, rounds.back().line};
      }
      if (step.front().skipped > 0) {
        entry["gap"] = true;
      }
      object["steps"].push_back(std::move(entry));
    }
    return object;
  }

  [[nodiscard]] Json barrier(const Snapshot& snapshot) const {
    Json changes = Json::array();
    for (const Change& change : snapshot.changes) {
      const bool wrong = std::ranges::any_of(numbers_of(change), [&](const auto& place) {
        return is_wrong(place.first, place.second);
      });
      changes.push_back({change.array, change.cell, change.value, change.time, wrong});
    }
    return {{"line", snapshot.line}, {"changes", changes}};
  }

  [[nodiscard]] Json groups() const {
    std::map<std::pair<std::size_t, uint>, Json> by_place;
    for (const ItemSteps& steps : steps_by_item(journal_)) {
      const Doer& who = steps.who;
      const Range& range = range_of(run_, who);
      const std::string launch = launch_title(run_, who.step);
      const std::string name =
          "group " + id_text(ids_of(range, who.group, 0).group, range.dimensions);
      const Json blank{{"name", launch.empty() ? name : fmt::format("{}: {}", launch, name)},
                       {"barriers", Json::array()}};
      by_place.try_emplace({who.step, who.group}, blank)
          .first->second["items"]
          .push_back(item(steps));
    }
    for (const Snapshot& snapshot : journal_.snapshots) {
      if (const auto group = by_place.find({snapshot.step, snapshot.group});
          group != by_place.end()) {
        group->second["barriers"].push_back(barrier(snapshot));
      }
    }
    Json all = Json::array();
    for (auto& [place, group] : by_place) {
      all.push_back(std::move(group));
    }
    return all;
  }

  const FollowedCase& run_;
  const Plan& plan_;
  const Journal& journal_;
  /// By buffer.
  std::vector<std::optional<Comparison>> comparisons_;
  std::map<std::pair<std::size_t, std::size_t>, std::uint64_t> last_writes_;
};

}  // namespace

std::string inside_json(const FollowedCase& run) { return InsideData(run).text(); }

}  // namespace gpulab
