#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "judge/naming.hpp"
#include "judge/value_table.hpp"
#include "report/terminal.hpp"
#include "report/trace/folding.hpp"
#include "report/trace/origin_tree.hpp"
#include "report/trace/report.hpp"
#include "report/trace/wording.hpp"

namespace gpulab {
namespace {

std::string padded(const std::string& text, std::size_t width) {
  return text + std::string(width - std::min(width, character_count(text)), ' ');
}

std::string paragraph(const std::string& text) {
  return text.empty() ? "" : join(wrap(text, prose_width), "\n") + "\n";
}

class TraceWriter {
 public:
  TraceWriter(const TraceReport& report, const Style& style)
      : report_(report), run_(report.run), plan_(run_.trial.plan()), style_(style) {}

  [[nodiscard]] std::string text() const {
    std::string text = heading() + values();
    if (run_.cell) {
      text += "\n" + origin();
    }
    const std::vector<ItemSteps> items = steps_by_item(run_.outcome.journal);
    for (const Followed& wish : shows_steps() ? run_.items : std::vector<Followed>{}) {
      const auto item =
          std::ranges::find_if(items, [&](const ItemSteps& one) { return one.is(wish); });
      text += "\n" + item_heading({wish.step, wish.group, wish.item}) +
              (item == items.end() ? "The simulator stopped the run before this work-item's turn.\n"
                                   : steps(*item));
    }
    return text + "\n" + next_command();
  }

 private:
  [[nodiscard]] std::string source_line(int line) const {
    constexpr std::size_t longest = 200;
    const std::vector<std::string>& lines = report_.source.lines;
    const auto index = static_cast<std::size_t>(line) - 1;
    return index < lines.size() ? shorten(trim(printable(lines[index])), longest) : "";
  }

  [[nodiscard]] std::string gutter(int line) const {
    return style_(Tone::faint, line == 0 ? "     | " : fmt::format("{:>4} | ", line));
  }

  [[nodiscard]] std::string marked(const std::string& trouble) const {
    return trouble.empty() ? "" : " " + style_(Tone::bad, "[" + trouble + "]");
  }

  [[nodiscard]] std::string heading() const {
    std::string text =
        fmt::format("{}  case {}: {}\n", style_(Tone::strong, report_.kind.exercise.name),
                    run_.trial.name(), report_.kind.describe_case(run_.trial));
    for (const Finding& finding : report_.findings) {
      text += format_finding({.code = finding.code, .line = finding.line, .title = finding.title},
                             printable(report_.source.path), style_);
    }
    if (run_.trial.expectations().empty()) {
      text += paragraph(std::string(outputs_not_compared));
    }
    return text;
  }

  /// The start of each input and result, or the check's table around the first wrong cell.
  [[nodiscard]] std::string values() const {
    std::vector<std::string> lines;
    if (const std::optional<Comparison> failure = run_.mismatch()) {
      lines = value_table(*failure, run_.kernels);
    } else {
      for (const bool results : {false, true}) {
        for (std::size_t buffer = 0; buffer < plan_.buffers.size(); ++buffer) {
          if (results ? run_.is_result(buffer) && !plan_.buffers[buffer].read_only &&
                            !did_not_end(run_.outcome)
                      : !plan_.buffers[buffer].poisoned) {
            lines.push_back(list_of(buffer, results));
          }
        }
      }
    }
    return lines.empty() ? "" : "  " + printable(join(lines, "\n  ")) + "\n";
  }

  [[nodiscard]] std::string list_of(std::size_t buffer, bool at_end) const {
    const Buffer& before = plan_.buffers[buffer];
    const std::size_t count = before.bytes.size() / size_of(before.element);
    const char* when = before.read_only || before.poisoned ? "" : at_end ? " after" : " before";
    std::string text = buffer_name(run_.kernels, plan_, buffer) + when + " =";
    for (std::size_t index = 0; index < count; ++index) {
      if (text.size() > prose_width - 24) {
        return fmt::format("{} ... ({} values)", text, count);
      }
      text += fmt::format(
          " {}{}",
          at_end ? result_text(run_, buffer, index)
                 : number_text(value_at(before.bytes, before.element, index), before.element),
          index + 1 < count ? "," : "");
    }
    return text;
  }

  [[nodiscard]] std::string origin() const {
    const std::vector<OriginRow> rows = origin_rows(run_, report_.all);
    std::string text = style_(Tone::strong, printable(cell_sentence(run_))) + "\n";
    std::size_t width = 0;
    std::set<int> lines;
    for (const OriginRow& row : rows) {
      width = std::max(width, row.origin.empty() ? 0 : character_count(row.value));
      lines.insert(row.line);
    }
    lines.erase(0);
    for (const OriginRow& row : rows) {
      text +=
          "  " +
          printable(row.origin.empty() ? row.value : padded(row.value, width + 3) + row.origin) +
          marked(row.trouble) + "\n";
    }
    text += paragraph(printable(inputs_sentence(run_)));
    for (const int line : shows_steps() ? std::set<int>{} : lines) {
      text += gutter(line) + source_line(line) + "\n";
    }
    return text;
  }

  /// Where many work-items make a value, the tree says more than the steps of the last one.
  [[nodiscard]] bool shows_steps() const {
    const std::vector<Link>& links = run_.outcome.journal.links;
    return !run_.items.empty() && (report_.wants_steps || shows_undefined_behaviour(run_.outcome) ||
                                   std::ranges::count_if(links, [](const Link& link) {
                                     return link.kind <= Link::Kind::host_scan;
                                   }) <= 1);
  }

  [[nodiscard]] std::string item_heading(const Doer& who) const {
    const Range& range = range_of(run_, who);
    const ItemIds ids = ids_of(range, who.group, who.item);
    const std::string launch = printable(launch_title(run_, who.step));
    return fmt::format("{}: local id {} in group {}{}\n",
                       style_(Tone::strong, "Work-item " + global_id_text(run_, who)),
                       id_text(ids.local, range.dimensions), id_text(ids.group, range.dimensions),
                       launch.empty() ? "" : ", " + launch);
  }

  /// A line for each access. What happens between two accesses shares lines.
  [[nodiscard]] std::vector<std::string> effects_of(const LineStep& step) const {
    constexpr std::size_t widest = 48;
    std::vector<std::string> lines;
    std::size_t room = 0;
    for (const Moment& moment : step) {
      std::string text = printable(moment_text(moment));
      const std::string trouble = trouble_text(moment.flaw, moment.races);
      const bool is_brief = trouble.empty() && (moment.kind == Moment::Kind::sets ||
                                                moment.kind == Moment::Kind::tests);
      if (is_brief && text.size() + 2 <= room) {
        lines.back() += ", " + text;
        room -= text.size() + 2;
        continue;
      }
      room = is_brief ? widest - std::min(widest, text.size()) : 0;
      if (!moment.writers.empty()) {
        text +=
            style_(Tone::faint, fmt::format(" (from {}{})",
                                            doer_text(run_, moment.writers.front(), moment.by.step),
                                            moment.writers.size() > 1 ? ", and others" : ""));
      }
      lines.push_back(text + marked(trouble));
    }
    return lines;
  }

  [[nodiscard]] std::string steps(const ItemSteps& item) const {
    constexpr std::size_t widest_source = 46;
    constexpr std::size_t moments_on_a_screen = 80;
    const std::vector<Link>& links = run_.outcome.journal.links;
    std::vector<FoldedStep> rows =
        fold_loops(item, links.empty() ? 0 : links.front().by.time,
                   report_.all ? std::string::npos : moments_on_a_screen / run_.items.size());
    if (!report_.all && !report_.wants_steps) {
      rows = around_trouble(std::move(rows));
    }
    std::size_t width = 0;
    for (const LineStep& step : item.steps) {
      width = std::max(width, character_count(source_line(step.front().by.line)));
    }
    width = std::min(width, widest_source);
    const std::string no_source = gutter(0) + padded("", width);
    std::string text;
    int last_line = 0;
    for (const auto& [step, gap] : rows) {
      if (step.empty()) {
        text += style_(Tone::faint, " ... " + gap) + "\n";
        last_line = 0;
        continue;
      }
      const int line = step.front().by.line;
      const bool is_new = std::exchange(last_line, line) != line;
      std::string lead = is_new ? gutter(line) + padded(source_line(line), width) : no_source;
      if (is_new && character_count(source_line(line)) > width) {
        text += std::exchange(lead, no_source) + "\n";
      }
      for (const std::string& effect : effects_of(step)) {
        text += std::exchange(lead, no_source) + "   " + effect + "\n";
      }
    }
    return text + (item.has_ended() ? "" : "The simulator stopped the run here.\n");
  }

  [[nodiscard]] std::string next_command() const {
    const std::vector<Link>& links = run_.outcome.journal.links;
    if (shows_steps() || links.empty() || links.front().kind == Link::Kind::host_scan) {
      return fmt::format("Next: {}\n", printable("gpulab explain " + report_.arguments));
    }
    const Doer& writer = links.front().by;
    std::string id = global_id_text(run_, writer);
    std::erase_if(id, [](char sign) { return contains("( )", {&sign, 1}); });
    return fmt::format("Next: gpulab trace {}{} --item {}\n", printable(report_.arguments),
                       launch_count(plan_) == 1
                           ? ""
                           : fmt::format(" --launch {}", launch_number_of(plan_, writer.step)),
                       id);
  }

  const TraceReport& report_;
  const FollowedCase& run_;
  const Plan& plan_;
  const Style& style_;
};

}  // namespace

std::string trace_text(const TraceReport& report, const Style& style) {
  return TraceWriter(report, style).text();
}

}  // namespace gpulab
