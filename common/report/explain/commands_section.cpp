#include <algorithm>

#include "check/host/ordering.hpp"
#include "report/explain/sections.hpp"

namespace gpulab {
namespace {

using host::Command;

constexpr std::size_t most_commands_drawn = 60;
constexpr double box_width = 104;
constexpr double box_height = 36;

/// The commands and, after them, the function's return.
struct CommandFigure {
  std::vector<Command> commands;
  host::Graph graph;
  std::vector<host::Gap> gaps;
  /// By the queue's own number: its name.
  std::map<std::size_t, Markup> queues;
};

CommandFigure figure_of(const host::Record& record) {
  CommandFigure figure{record.commands, host::Graph(), host::gaps_in(record), {}};
  figure.commands.push_back({.kind = Command::Kind::profile});
  for (const Command& command : figure.commands) {
    figure.graph.add(command);
    if (command.is_queued()) {
      figure.queues.emplace(command.queue, html::format("queue {}", figure.queues.size() + 1));
    }
  }
  return figure;
}

const char* tone_of(const Command& command) {
  return command.kind == Command::Kind::launch ? "atomic"
         : command.accesses.empty()            ? "plain"
         : command.accesses.back().writes      ? "write"
                                               : "read";
}

/// Leaves out each edge that a path of others implies.
std::vector<host::Graph::Edge> direct_edges(const host::Graph& graph, std::size_t command) {
  const std::vector<host::Graph::Edge>& all = graph.edges_into(command);
  std::vector<host::Graph::Edge> direct;
  for (const host::Graph::Edge& edge : all) {
    const auto implies = [&](const auto& other) { return graph.orders(edge.from, other.from); };
    const auto repeats = [&](const auto& other) { return other.from == edge.from; };
    if (std::ranges::none_of(all, implies) && std::ranges::none_of(direct, repeats)) {
      direct.push_back(edge);
    }
  }
  return direct;
}

struct BoxPlace {
  double x = 0;
  double y = 0;
};

/// Each command stands below all that it waits for, or should.
std::vector<BoxPlace> place_commands(const CommandFigure& figure) {
  std::vector<std::size_t> rows(figure.commands.size());
  std::vector<std::size_t> columns(rows.size());
  std::map<std::size_t, std::vector<bool>> taken;
  std::vector<BoxPlace> places;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    std::size_t column = rows.size();
    for (const host::Graph::Edge& edge : direct_edges(figure.graph, index)) {
      rows[index] = std::max(rows[index], rows[edge.from] + 1);
      column = std::min(column, columns[edge.from]);
    }
    column = column == rows.size() ? 0 : column;
    for (const host::Gap& gap : figure.gaps) {
      rows[index] = std::max(rows[index], gap.to == index ? rows[gap.from] + 1 : 0);
    }
    std::vector<bool>& row = taken[rows[index]];
    row.resize(rows.size() + 1);
    while (row[column]) {
      ++column;
    }
    row[column] = true;
    columns[index] = column;
    places.push_back({40 + static_cast<double>(column) * (box_width + 44),
                      4 + static_cast<double>(rows[index]) * (box_height + 26)});
  }
  return places;
}

Markup arrow_between(const std::vector<BoxPlace>& places, std::size_t first, std::size_t second,
                     std::string_view kind) {
  const BoxPlace from = places[first];
  const BoxPlace to = places[second];
  const double x1 = from.x + box_width / 2;
  const double y1 = from.y + box_height;
  const double x2 = to.x + box_width / 2 + std::clamp((from.x - to.x) / 8, -40.0, 40.0);
  const double y2 = to.y - 6;
  const bool blocked = std::ranges::any_of(places, [&](BoxPlace other) {
    return other.x == from.x && other.x == to.x && other.y > from.y && other.y < to.y;
  });
  const double bend = blocked ? -box_width : 0;
  return html::format(
      "<g class=\"edge {}\"><path d=\"M{} {}C{} {} {} {} {} {}\"/>"
      "<path class=\"head\" d=\"M{} {}h8l-4 6z\"/></g>\n",
      kind, x1, y1, x1 + bend, y1 + 14, x2 + bend, y2 - 14, x2, y2, x2 - 4, y2);
}

Markup command_picture(std::string_view label, double width, double height, const Markup& shapes) {
  return html::format(
      "<div class=\"commands\"><svg width=\"{}\" height=\"{}\" role=\"img\" "
      "aria-label=\"{}\">\n{}</svg></div>\n",
      width, height, label, shapes);
}

Markup command_graph(const CommandFigure& figure) {
  const std::vector<BoxPlace> places = place_commands(figure);
  Markup shapes;
  BoxPlace corner;
  for (std::size_t index = 0; index < places.size(); ++index) {
    const Command& command = figure.commands[index];
    const auto [x, y] = places[index];
    corner = {std::max(corner.x, x + box_width + 4), std::max(corner.y, y + box_height + 4)};
    for (const host::Graph::Edge& edge : direct_edges(figure.graph, index)) {
      shapes += arrow_between(places, edge.from, index,
                              edge.reason == host::Graph::Reason::event  ? "event"
                              : edge.reason == host::Graph::Reason::host ? "waited"
                                                                         : "queued");
    }
    const bool last = index + 1 == places.size();
    const Markup owner = command.is_queued() ? figure.queues.at(command.queue) : "host";
    shapes += html::format(
        "<a href=\"#line-{0}\" class=\"command {1}\"><rect x=\"{2}\" y=\"{3}\" width=\"{4}\" "
        "height=\"{5}\" rx=\"6\"/><text x=\"{6}\" y=\"{7}\">{8}</text>"
        "<text class=\"long\" x=\"{6}\" y=\"{9}\">{10}</text></a>\n",
        command.site.line(), tone_of(command), x, y, box_width, box_height, x + box_width / 2,
        y + 15,
        last ? "return"
             : Markup(host::name_of(command).substr(0, 15)) + (command.blocking ? ", blocks" : ""),
        y + 28, last ? owner : html::format("{}, line {}", owner, command.site.line()));
  }
  for (const host::Gap& gap : figure.gaps) {
    shapes += arrow_between(places, gap.from, gap.to, "missing");
  }
  return command_picture("The graph of commands", corner.x, corner.y, shapes);
}

/// Devices have clocks of their own, so each starts from 0.
Markup command_timeline(const CommandFigure& figure) {
  constexpr double margin = 170;
  constexpr double span = 560;
  std::vector<const Command*> timed;
  std::map<std::size_t, std::uint64_t> origins;
  for (const Command& command : figure.commands) {
    if (!command.accesses.empty() && command.start != 0 && command.end >= command.start) {
      timed.push_back(&command);
      std::uint64_t& origin = origins.emplace(command.device, command.start).first->second;
      origin = std::min(origin, command.start);
    }
  }
  double total = 1;
  for (const Command* command : timed) {
    total = std::max(total, static_cast<double>(command->end - origins.at(command->device)));
  }
  Markup shapes;
  int y = 2;
  for (const Command* command : timed) {
    const auto length = static_cast<double>(command->end - command->start);
    const double x =
        margin + span * static_cast<double>(command->start - origins.at(command->device)) / total;
    const double width = std::max(1.5, span * length / total);
    shapes += html::format(
        "<g class=\"command {0}\"><text class=\"left\" x=\"0\" y=\"{1}\">{2}: {3}</text>"
        "<rect x=\"{4:.1f}\" y=\"{5}\" width=\"{6:.1f}\" height=\"14\"/>"
        "<text class=\"left long\" x=\"{7:.1f}\" y=\"{1}\">{8:.0f} µs</text></g>\n",
        tone_of(*command), y + 11, figure.queues.at(command->queue),
        host::name_of(*command).substr(0, 15), x, y, width, x + width + 5, length / 1000);
    y += 19;
  }
  const Markup lead = html::lead(
      "One run of {:.0f} µs, from the events' profiling. It differs each time, and earns no "
      "points.{}",
      total / 1000, origins.size() > 1 ? " Each device has its own clock, and starts from 0." : "");
  const Markup picture = command_picture("The timeline", margin + span + 70, y, shapes);
  return timed.empty() ? "" : html::section("timeline", "When they ran", lead + picture);
}

}  // namespace

Markup commands_section(const Explanation& explanation) {
  if (!explanation.record || explanation.record->commands.empty()) {
    return "";
  }
  constexpr const char* heading = "What waits for what";
  if (explanation.record->commands.size() > most_commands_drawn) {
    return html::section("commands", heading, html::notice("There are too many commands to draw."));
  }
  const CommandFigure figure = figure_of(*explanation.record);
  const Markup lead = html::lead(
      "One call, with {}. An arrow means that one command must end before the other starts. A "
      "<b>bold</b> arrow comes from an event, a thin one from a queue or a barrier, and a dotted "
      "one from a wait by the host. Commands with no path between them may overlap.{}",
      explanation.recorded_case,
      figure.gaps.empty() ? "" : " A dashed red arrow is one that is missing.");
  return html::section("commands", heading, lead + command_graph(figure)) +
         command_timeline(figure);
}

}  // namespace gpulab
