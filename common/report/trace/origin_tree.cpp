#include "report/trace/origin_tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.hpp"
#include "check/trace/places.hpp"
#include "report/trace/wording.hpp"

namespace gpulab {
namespace {

class OriginTree {
 public:
  OriginTree(const FollowedCase& run, std::size_t most_branches)
      : run_(run), links_(run.outcome.journal.links), most_branches_(most_branches) {}

  std::vector<OriginRow> rows(const std::string& cell, std::size_t depth) && {
    const Link& root = links_.front();
    // A write of another size than the cell keeps its own name.
    const bool is_whole = !contains(root.cell, "(byte");
    // No launch has this number, so the first row names its own.
    const std::size_t seen_from =
        launch_count(run_.trial.plan()) == 1 ? root.by.step : run_.trial.plan().steps.size();
    add({{is_whole ? cell : root.cell, root.value, 0}}, "", "", seen_from, depth);
    return std::move(rows_);
  }

 private:
  struct Branch {
    Use use;
    /// It is one of a row of atomics, so the one before it is shown beside it.
    bool is_in_row = false;
  };

  /// The use through which an atomic finds its cell's earlier value.
  [[nodiscard]] const Use* earlier_value(const Link& link) const {
    const auto found = std::ranges::find(link.uses, link.cell, &Use::cell);
    return link.kind == Link::Kind::atomic && found != link.uses.end() ? &*found : nullptr;
  }

  /// The value before a row of atomics, and then each of them. A tree would be as deep as that.
  [[nodiscard]] std::vector<Branch> atomics_up_to(const Use& last) const {
    std::vector<Branch> row;
    for (const Use* use = &last; use != nullptr;) {
      const Use* earlier = told_.contains(use->link) ? nullptr : earlier_value(links_[use->link]);
      row.push_back({{use->cell, use->value, use->link}, earlier != nullptr});
      use = earlier;
    }
    std::ranges::reverse(row);
    return row;
  }

  [[nodiscard]] std::string origin_of(const Use& use, std::size_t seen_from) const {
    const Link& link = links_[use.link];
    const std::string other_name = link.cell == use.cell ? ""
                                   : link.value == use.value
                                       ? " as " + link.cell
                                       : fmt::format(" as {} = {}", link.cell, link.value);
    switch (link.kind) {
      case Link::Kind::written:
        return fmt::format("written{} by {}{}", other_name, doer_text(run_, link.by, seen_from),
                           link.uses.empty() && link.complete ? ", from no cell" : "");
      case Link::Kind::atomic:
        return fmt::format("updated{} by {}", other_name, doer_text(run_, link.by, seen_from));
      case Link::Kind::host_scan:
        return "from the scan on the host";
      case Link::Kind::input:
        return "input";
      case Link::Kind::constant:
        return "constant";
      case Link::Kind::forgotten:
        return "written too early in this long run to be followed";
      default:
        return "";
    }
  }

  [[nodiscard]] OriginRow row_for(const Use& use, const std::string& lead,
                                  std::size_t seen_from) const {
    const Link& link = links_[use.link];
    const bool has_doer = link.kind == Link::Kind::written || link.kind == Link::Kind::atomic;
    const bool has_value = link.kind != Link::Kind::stray && link.kind != Link::Kind::never_written;
    std::string trouble = trouble_text(link.flaw, use.races || link.races);
    if (link.kind == Link::Kind::never_written) {
      trouble = use.races ? "data race, not written yet" : "never written";
    }
    return {fmt::format("{}{}{}{}", lead, use.as_index ? "index from " : "",
                        use.cell.empty() ? "a sum" : use.cell, has_value ? " = " + use.value : ""),
            origin_of(use, seen_from), trouble, has_doer ? link.by.line : 0,
            has_doer ? link.by.time : 0};
  }

  void add(const Branch& branch, const std::string& lead, const std::string& below,
           std::size_t seen_from, std::size_t depth) {
    const Link& link = links_[branch.use.link];
    rows_.push_back(row_for(branch.use, lead, seen_from));
    std::vector<Branch> branches =
        branch.is_in_row ? std::vector<Branch>{} : atomics_up_to(branch.use);
    const bool is_row = branches.size() > 2;
    if (is_row) {
      rows_.back().origin = fmt::format("after {} atomic updates", branches.size() - 1);
    } else {
      branches.clear();
      for (const Use& use : link.uses) {
        if (!branch.is_in_row || &use != earlier_value(link)) {
          branches.push_back({use});
        }
      }
    }
    const bool is_write = link.kind <= Link::Kind::host_scan;
    if (branches.empty() && (link.complete || !is_write)) {
      return;
    }
    if (told_.contains(branch.use.link)) {
      rows_.back().origin += ", as above";
    } else if (depth == 0 || branches.empty()) {
      const Use* only = branches.size() == 1 && link.complete ? &branches.front().use : nullptr;
      rows_.back().origin +=
          only != nullptr && !only->as_index && links_[only->link].kind == Link::Kind::input
              ? fmt::format(", from {} = {}", only->cell, only->value)
              : " ...";
    } else {
      if (!is_row) {
        told_.insert(branch.use.link);
      }
      add_branches(branches, below, is_row ? seen_from : link.by.step, depth - 1, link.complete);
    }
  }

  void add_branches(const std::vector<Branch>& branches, const std::string& below,
                    std::size_t seen_from, std::size_t depth, bool complete) {
    constexpr std::size_t last_shown = 2;
    for (std::size_t index = 0; index < branches.size(); ++index) {
      if (branches.size() > most_branches_ && index == most_branches_ - last_shown - 1) {
        const std::size_t next = branches.size() - last_shown;
        rows_.push_back({fmt::format("{}├ ... {} more", below, next - index)});
        index = next;
      }
      const bool is_last = index + 1 == branches.size() && complete;
      add(branches[index], below + (is_last ? "└ " : "├ "), below + (is_last ? "  " : "│ "),
          seen_from, depth);
    }
    if (!complete) {
      rows_.push_back({below + "└ ... more than can be followed"});
    }
  }

  const FollowedCase& run_;
  const std::vector<Link>& links_;
  std::size_t most_branches_;
  std::set<std::size_t> told_;
  std::vector<OriginRow> rows_;
};

/// The inputs that the first link rests on, by buffer and index.
using InputCells = std::set<std::pair<std::size_t, std::size_t>>;

InputCells inputs_behind(const FollowedCase& run, bool with_indices) {
  const std::vector<Link>& links = run.outcome.journal.links;
  InputCells cells;
  std::set<std::size_t> seen{0};
  for (std::vector<std::size_t> waiting{0}; !waiting.empty();) {
    const Link& link = links[waiting.back()];
    waiting.pop_back();
    if (link.kind == Link::Kind::input) {
      cells.emplace(link.buffer, static_cast<std::size_t>(link.offset) /
                                     size_of(run.trial.plan().buffers[link.buffer].element));
    }
    for (const Use& use : link.uses) {
      if ((with_indices || !use.as_index) && seen.insert(use.link).second) {
        waiting.push_back(use.link);
      }
    }
  }
  return cells;
}

/// "in[0] to in[3] and in[6]".
std::string stretches_text(const FollowedCase& run, const InputCells& cells) {
  constexpr std::size_t most_stretches = 8;
  std::vector<std::string> parts;
  for (auto first = cells.begin(); first != cells.end();) {
    if (parts.size() == most_stretches) {
      parts.push_back(fmt::format("{} more", std::distance(first, cells.end())));
      break;
    }
    auto last = first;
    while (std::next(last) != cells.end() &&
           *std::next(last) == std::pair(last->first, last->second + 1)) {
      ++last;
    }
    last = last->second - first->second == 1 ? first : last;
    parts.push_back(
        cell_at_end(run, first->first, first->second).name +
        (last == first ? "" : " to " + cell_at_end(run, last->first, last->second).name));
    first = std::next(last);
  }
  return join_in_words(parts);
}

}  // namespace

std::vector<OriginRow> origin_rows(const FollowedCase& run, bool all) {
  constexpr std::size_t rows_on_a_screen = 36;
  constexpr std::size_t most_branches = 9;
  constexpr std::size_t deepest = 24;
  if (!run.cell || run.outcome.journal.links.empty()) {
    return {};
  }
  if (all) {
    return OriginTree(run, std::string::npos).rows(run.cell->name, 10 * deepest);
  }
  std::vector<OriginRow> rows;
  for (std::size_t depth = 1; depth <= deepest; ++depth) {
    std::vector<OriginRow> deeper = OriginTree(run, most_branches).rows(run.cell->name, depth);
    if (deeper.size() > rows_on_a_screen) {
      break;
    }
    rows = std::move(deeper);
  }
  return rows;
}

std::string inputs_sentence(const FollowedCase& run) {
  const std::vector<Link>& links = run.outcome.journal.links;
  if (links.empty()) {
    return {};
  }
  const InputCells values = inputs_behind(run, false);
  InputCells indices = inputs_behind(run, true);
  std::erase_if(indices, [&](const auto& cell) { return values.contains(cell); });
  const bool complete = std::ranges::all_of(
      links, [](const Link& link) { return link.complete && link.kind != Link::Kind::forgotten; });
  std::string text =
      !complete ? "The run is too long to follow all the way." +
                      (values.empty() ? ""
                                      : " The value depends on inputs that include " +
                                            stretches_text(run, values) + ".")
      : values.empty() ? "This value depends on no input."
                       : fmt::format("The value is computed from {}.", stretches_text(run, values));
  if (!indices.empty()) {
    text += fmt::format(" The indices that were used come from {}.", stretches_text(run, indices));
  }
  return text;
}

}  // namespace gpulab
