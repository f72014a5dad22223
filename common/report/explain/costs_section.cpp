#include <algorithm>

#include "base/text/text.hpp"
#include "report/explain/sections.hpp"
#include "report/highlight.hpp"
#include "report/result_html.hpp"

namespace gpulab {
namespace {

struct Column {
  Metric metric{};
  std::uint64_t total = 0;
  std::optional<std::uint64_t> allowed{};

  [[nodiscard]] std::string name() const {
    return replace_all(std::string(text_of(metric).key), "_", " ");
  }
};

std::string_view definition_of(Metric metric) {
  static constexpr std::array<std::string_view, metric_count> definitions{
      "Reads of global memory by all work-items, one for each 4 bytes or part of them.",
      "Writes to global memory, one for each 4 bytes or part of them.",
      "The 32-byte pieces of global memory that each access of a warp (32 work-items) touches.",
      "Reads of constant memory, one for each 4 bytes or part of them.",
      "Reads and writes of local memory, one for each 4 bytes or part of them.",
      "The turns that local memory takes to serve each warp. In one turn, each bank serves one "
      "word.",
      "Atomic operations on global memory.",
      "Atomic operations on local memory.",
      "The barriers that each group passes, summed over the groups.",
      "Arithmetic and comparisons on values from memory, by all work-items. Indices are free.",
      "The work of the busiest work-item in each barrier interval, summed over the intervals.",
      "Everything that the work-items execute, including loop counters and indices."};
  return definitions.at(static_cast<std::size_t>(metric));
}

/// What the budget limits, then all else that occurred.
std::vector<Column> columns_for(const Exercise& exercise, const Costs& costs) {
  std::vector<Column> columns;
  if (exercise.budget) {
    for (const Limit& limit : exercise.budget->limits) {
      columns.push_back({limit.metric, total(costs, limit.metric), limit.most});
    }
  }
  for (std::size_t index = 0; index < metric_count; ++index) {
    const auto metric = static_cast<Metric>(index);
    if (total(costs, metric) > 0 && std::ranges::none_of(columns, [&](const Column& column) {
          return column.metric == metric;
        })) {
      columns.push_back({metric, total(costs, metric)});
    }
  }
  return columns;
}

double percentage(std::uint64_t part, std::uint64_t whole) {
  return 100 * static_cast<double>(part) /
         static_cast<double>(std::max({part, whole, std::uint64_t{1}}));
}

Markup budget_gauges(const std::vector<Column>& columns) {
  Markup gauges;
  for (const Column& column : columns) {
    if (column.allowed) {
      const bool over = column.total > *column.allowed;
      const Markup amount =
          html::format("{} of {} <small>{}</small>", column.total, *column.allowed,
                       over ? "✗ over budget" : "✓ within budget");
      gauges += gauge(!over, column.name(), amount, percentage(column.total, *column.allowed));
    }
  }
  return html::unless_empty("<div id=\"budget\">{}</div>\n", gauges);
}

Markup cost_cells(const std::vector<Column>& columns, const Counts& counts) {
  Markup cells;
  for (const Column& column : columns) {
    const std::uint64_t amount = counts.at(static_cast<std::size_t>(column.metric));
    cells += amount == 0 ? html::format("<td></td>")
                         : html::format("<td data-metric=\"{}\" style=\"--share:{:.0f}%\">{}</td>",
                                        text_of(column.metric).key,
                                        percentage(amount, column.total), amount);
  }
  return cells;
}

Markup source_rows(const Explanation& explanation, const std::vector<Column>& columns,
                   Costs costs) {
  constexpr std::size_t most_lines = 2000;
  Markup rows;
  int line = 0;
  for (const Markup& text : highlighted_lines(explanation.source, most_lines)) {
    ++line;
    // A line that costs nothing may run on under the columns.
    const bool is_free = costs[line] == Counts{};
    rows += html::format(
        "<tr id=\"line-{0}\"><th>{0}</th><td class=\"code\" colspan=\"{1}\">{2}{3}</td>{4}</tr>\n",
        line, is_free ? columns.size() + 1 : 1, text, blame_for(explanation.result, line),
        is_free ? "" : cost_cells(columns, costs[line]));
    costs.erase(line);
  }
  Counts rest{};
  for (std::size_t index = 0; index < metric_count; ++index) {
    rest.at(index) = total(costs, static_cast<Metric>(index));
  }
  const bool cut = explanation.source.lines.size() > most_lines;
  if (cut || rest != Counts{}) {
    rows += html::format("<tr><th></th><td class=\"code comment\">{}</td>{}</tr>\n",
                         cut ? "(the rest of the file)" : "(on no line of its own)",
                         cost_cells(columns, rest));
  }
  return rows;
}

Markup source_table(const std::vector<Column>& columns, const Markup& rows) {
  Markup names;
  Markup totals;
  for (const Column& column : columns) {
    names += html::format("<th class=\"{}\" title=\"{}\">{}</th>", column.allowed ? "limited" : "",
                          definition_of(column.metric), column.name());
    totals +=
        html::format("<td data-total=\"{}\">{}</td>", text_of(column.metric).key, column.total);
  }
  const Markup sums = html::format(
      "<thead><tr><th></th><th></th>{}</tr></thead>\n"
      "<tfoot><tr><th></th><td>Total</td>{}</tr></tfoot>\n",
      names, totals);
  return html::format(
      "<div class=\"card scroll\"><table class=\"source\">\n{}<tbody>\n{}</tbody></table></div>\n",
      columns.empty() ? "" : sums, rows);
}

Markup column_definitions(const std::vector<Column>& columns) {
  Markup entries;
  for (const Column& column : columns) {
    entries += html::format("<div><dt>{}</dt><dd>{} {}</dd></div>\n", column.name(),
                            definition_of(column.metric),
                            column.allowed ? text_of(column.metric).meaning : "");
  }
  return html::format("<dl class=\"definitions\">\n{}</dl>\n", entries);
}

}  // namespace

Markup costs_section(const Explanation& explanation) {
  if (!explanation.measured) {
    return html::section(
        "source", "Your source",
        (explanation.sample ? html::notice("There are no costs, since the kernel did not finish.")
                            : "") +
            source_table({}, source_rows(explanation, {}, {})));
  }
  const auto& [trial, outcome] = *explanation.measured;
  const Exercise& exercise = explanation.exercise;
  const std::vector<Column> columns = columns_for(exercise, outcome.costs);
  const bool premature = exercise.budget && explanation.result.costs.empty();
  const Markup lead =
      html::lead("Counted on {}, with {}.{}", exercise.budget ? "the budget's case" : "the sample",
                 explanation.kind->describe_launch(trial, 0),
                 !exercise.budget ? " This exercise has no budget."
                 : premature ? " The budget earns points only once the kernel is right and safe."
                             : "");
  return html::section("source", "What each line costs",
                       lead + budget_gauges(columns) +
                           source_table(columns, source_rows(explanation, columns, outcome.costs)) +
                           column_definitions(columns));
}

}  // namespace gpulab
