#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "base/text/text.hpp"
#include "judge/access_words.hpp"
#include "judge/naming.hpp"
#include "report/explain/sections.hpp"

namespace gpulab {
namespace {

// The drawings are 32 columns wide, in the units of their view box.
constexpr double column_width = 34;
constexpr double label_width = 64;
constexpr double full_width = 32 * column_width;
constexpr double row_height = 22;

double column_start(std::size_t column) {
  return label_width + static_cast<double>(column) * column_width;
}

Markup labelled_box(const char* kind, double left, double top, const std::string& label,
                    const std::string& title) {
  return html::format(
      "<g class=\"{}\"><title>{}</title><rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" "
      "rx=\"3\"/><text x=\"{}\" y=\"{}\">{}</text></g>",
      kind, title, left + 1, top, column_width - 2, row_height - 2, left + column_width / 2,
      top + 14, label);
}

Markup row_label(double top, const std::string& text) {
  return html::format("<text class=\"side\" x=\"0\" y=\"{}\">{}</text>", top + 14, text);
}

/// A box has no room for a whole id in 2-D, so it shows the lane's number there.
std::string lane_label(const WarpLane& lane, std::size_t index, uint dimensions) {
  constexpr std::size_t widest = 9999;
  return std::to_string(dimensions == 1 && lane.global_id[0] <= widest ? lane.global_id[0] : index);
}

Markup lane_row(const std::vector<WarpLane>& lanes, uint dimensions, double top,
                const std::string& label) {
  Markup row = row_label(top, label);
  for (std::size_t index = 0; index < lanes.size(); ++index) {
    const WarpLane& lane = lanes[index];
    row += labelled_box(
        lane.active ? "lane" : "lane idle", column_start(index), top,
        lane_label(lane, index, dimensions),
        "work-item " + id_text(lane.global_id, dimensions) + (lane.active ? "" : " is idle"));
  }
  return row;
}

Markup warp_figure(double height, const std::string& description, const Markup& parts) {
  return html::format(
      "<div class=\"scroll\"><svg role=\"img\" aria-label=\"{}\" viewBox=\"0 0 {} "
      "{}\">{}</svg></div>",
      description, label_width + full_width, height, parts);
}

/// The sectors that the request touches, side by side, with a line from each work-item.
Markup sectors_figure(const AccessCost& access) {
  constexpr double top = 96;
  constexpr double widest_sector = 4 * column_width;
  const SampleRequest& sample = access.sample;
  std::map<uint, std::size_t> places;
  for (const WarpLane& lane : sample.lanes) {
    for (uint byte = 0; lane.active && byte < sample.bytes; ++byte) {
      places[(lane.offset + byte) / sector_bytes];
    }
  }
  const double pitch = std::min(widest_sector, full_width / static_cast<double>(places.size()));
  const double byte_width = (pitch - 4) / sector_bytes;
  Markup parts = lane_row(sample.lanes, sample.dimensions, 0, "warp") + row_label(top, "sectors");
  std::size_t count = 0;
  for (auto& [sector, place] : places) {
    place = count++;
    const double left = label_width + static_cast<double>(place) * pitch + 2;
    parts += html::format(
        "<rect class=\"sector\" x=\"{:.1f}\" y=\"{}\" width=\"{:.1f}\" height=\"{}\"/>", left, top,
        pitch - 4, row_height);
    parts += pitch < column_width
                 ? ""
                 : html::format("<text class=\"number\" x=\"{:.1f}\" y=\"{}\">{}</text>",
                                left + pitch / 2 - 2, top + row_height + 14, sector);
  }
  const auto left_of = [&](uint offset) {
    return label_width + static_cast<double>(places.at(offset / sector_bytes)) * pitch + 2 +
           (offset % sector_bytes) * byte_width;
  };
  for (std::size_t index = 0; index < sample.lanes.size(); ++index) {
    const WarpLane& lane = sample.lanes[index];
    if (lane.active) {
      const double left = left_of(lane.offset);
      const double right = left_of(lane.offset + sample.bytes - 1) + byte_width;
      parts += html::format(
          "<g class=\"want\"><title>work-item {}: {}</title><path d=\"M{} {}L{:.1f} {}\"/>"
          "<rect x=\"{:.1f}\" y=\"{}\" width=\"{:.1f}\" height=\"{}\"/></g>",
          id_text(lane.global_id, sample.dimensions), cell_name(access.variable, lane.offset),
          column_start(index) + column_width / 2, row_height - 2, (left + right) / 2, top, left,
          top, right - left, row_height);
    }
  }
  return warp_figure(top + 2 * row_height, "A warp's request over " + count_of(count, "sector"),
                     parts) +
         html::format(
             "<p class=\"faint\">Each box in the lower row is a sector of 32 bytes, counted from "
             "the start of the array. All of it is moved, and only the coloured part is used.</p>");
}

/// A column for each bank, and a row for each pass.
Markup banks_figure(const AccessCost& access) {
  constexpr double top = 2.4 * row_height;
  const SampleRequest& sample = access.sample;
  Markup parts =
      lane_row(sample.lanes, sample.dimensions, 0, "warp") + row_label(top - row_height, "bank");
  std::array<uint, bank_count> passes{};
  std::set<uint> served;
  for (std::size_t index = 0; index < sample.lanes.size(); ++index) {
    const WarpLane& lane = sample.lanes[index];
    for (uint word = lane.offset / bank_word_bytes;
         lane.active && word * bank_word_bytes < lane.offset + sample.bytes; ++word) {
      if (served.insert(word).second || access.action == Action::atomic) {
        const uint pass = passes[word % bank_count]++;
        parts += labelled_box(
            pass < sample.needed ? "word" : "word late", column_start(word % bank_count),
            top + pass * row_height, lane_label(lane, index, sample.dimensions),
            fmt::format("work-item {}: {}", id_text(lane.global_id, sample.dimensions),
                        cell_name(access.variable, lane.offset)));
      }
    }
  }
  for (uint bank = 0; bank < bank_count; ++bank) {
    parts += html::format("<text class=\"number\" x=\"{}\" y=\"{}\">{}</text>",
                          column_start(bank) + column_width / 2, top - 8, bank);
  }
  for (uint pass = 0; pass < sample.taken; ++pass) {
    parts += row_label(top + pass * row_height, fmt::format("pass {}", pass + 1));
  }
  return warp_figure(top + sample.taken * row_height, "A warp's request over the 32 banks", parts) +
         html::format(
             "<p class=\"faint\">A bank serves one word in each pass. A box names the first "
             "work-item that wants the word, and a red one has to wait.</p>");
}

Markup foldable(const char* kind, bool open, int line, const Markup& summary, const Markup& body) {
  return html::format(
      "<details class=\"card {}\" data-line=\"{}\"{}><summary><b>Line {}:</b> "
      "{}</summary>{}</details>\n",
      kind, line, open ? " open" : "", line, summary, body);
}

Markup access_cards(std::vector<AccessCost> accesses, const Source& source) {
  constexpr std::size_t most_shown = 24;
  std::erase_if(accesses, [](const AccessCost& access) { return access.sample.lanes.empty(); });
  std::ranges::stable_sort(accesses, std::greater(), &AccessCost::wasted);
  Markup cards;
  for (const AccessCost& access :
       std::span(accesses).first(std::min(accesses.size(), most_shown))) {
    const bool is_local = access.variable.space == Space::local;
    const Metric metric = is_local ? Metric::bank_passes : Metric::sectors;
    cards += foldable(
        access.wasted > 0 ? "wasteful" : "tight", cards.empty(), access.line,
        access_name(access, source.lines) + " " + request_price_text(access),
        html::format("<p>{} In all, {} take {} {}.</p>{}", waste_cause(access),
                     access.requests == 1 ? "the requests" : count_of(access.requests, "request"),
                     access.counts.at(static_cast<std::size_t>(metric)), text_of(metric).unit,
                     is_local ? banks_figure(access) : sectors_figure(access)));
  }
  return cards;
}

Markup branch_cards(std::vector<BranchCost> branches, const Source& source) {
  constexpr std::size_t most_shown = 12;
  std::ranges::stable_sort(branches, std::greater(), &BranchCost::partings);
  Markup cards;
  for (const BranchCost& branch :
       std::span(branches).first(std::min(branches.size(), most_shown))) {
    Markup rows;
    double top = 0;
    for (std::size_t way = 0; way < branch.ways.size(); ++way, top += row_height + 4) {
      rows += lane_row(branch.ways[way], branch.dimensions, top,
                       branch.ways.size() == 1 ? "warp" : fmt::format("way {}", way + 1));
    }
    const auto line = static_cast<std::size_t>(branch.line);
    cards += foldable(
        "parting", cards.empty(), branch.line,
        fmt::format("the work-items of a warp go different ways in {} of {}", branch.partings,
                    count_of(branch.visits, "visit")),
        html::format("<p><code>{}</code></p>{}<p class=\"faint\">{} The grey work-items are idle "
                     "during that time, but still take their place in the warp.</p>",
                     line <= source.lines.size() ? trim(source.lines[line - 1]) : "",
                     warp_figure(top, "The active and the idle work-items of a warp", rows),
                     branch.ways.size() == 1
                         ? "The coloured work-items run the code inside the branch."
                         : "The warp runs one way, and then the other."));
  }
  return cards;
}

}  // namespace

Markup warps_section(const Explanation& explanation) {
  if (!explanation.measured) {
    return {};
  }
  const Outcome& outcome = explanation.measured->outcome;
  const Markup cards = access_cards(outcome.accesses, explanation.source) +
                       branch_cards(outcome.branches, explanation.source);
  return cards.empty()
             ? cards
             : html::section(
                   "warps", "What one warp does",
                   html::lead(
                       "A GPU runs 32 work-items together, as a warp. A request is what a warp "
                       "reads or writes in one access. Each drawing shows the request that wastes "
                       "the most. In a launch of more than one dimension, the numbers count the "
                       "warp's work-items from 0. Point at one to see its id.") +
                       cards);
}

}  // namespace gpulab
