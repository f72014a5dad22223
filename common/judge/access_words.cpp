#include "judge/access_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text/text.hpp"
#include "judge/naming.hpp"

namespace gpulab {
namespace {

/// Where the subscripts that start at `at` end.
std::size_t end_of_subscripts(const std::string& line, std::size_t at) {
  std::size_t end = at;
  for (int depth = 0; at < line.size() && (depth > 0 || line[at] == '['); ++at) {
    depth += line[at] == '[' ? 1 : line[at] == ']' ? -1 : 0;
    end = depth == 0 ? at + 1 : end;
  }
  return end;
}

/// "tile[y][x]" if the array stands at the access's column, or right before its operator.
std::string spelling_of(const AccessCost& access, const std::vector<std::string>& lines) {
  constexpr std::size_t longest = 48;
  const std::string& name = access.variable.name;
  if (access.line < 1 || static_cast<std::size_t>(access.line) > lines.size() ||
      access.column < 1) {
    return name;
  }
  const std::string& line = lines[static_cast<std::size_t>(access.line) - 1];
  const auto column = static_cast<std::size_t>(access.column) - 1;
  for (std::size_t at = line.find(name + "["); at != std::string::npos && at <= column;
       at = line.find(name + "[", at + 1)) {
    const std::size_t end = end_of_subscripts(line, at + name.size());
    const std::size_t next = line.find_first_not_of(" \t", end);
    const bool is_whole_word =
        at == 0 || (std::isalnum(line[at - 1] & 0x7F) == 0 && line[at - 1] != '_');
    if (is_whole_word && (at == column || next == column) && end - at <= longest) {
      return line.substr(at, end - at);
    }
  }
  return name;
}

std::string items_text(const std::vector<const WarpLane*>& lanes, uint dimensions) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < std::min(lanes.size(), most_named); ++index) {
    names.push_back(id_text(lanes[index]->global_id, dimensions));
  }
  if (lanes.size() > most_named) {
    names.push_back(fmt::format("{} more", lanes.size() - most_named));
  }
  return "Work-items " + join_in_words(names);
}

std::string bank_cause(const AccessCost& access) {
  const SampleRequest& sample = access.sample;
  // For each bank, the first work-item that wants each word. Atomics take turns on one word too.
  std::array<std::multimap<uint, const WarpLane*>, bank_count> banks;
  for (const WarpLane& lane : sample.lanes) {
    for (uint word = lane.offset / bank_word_bytes;
         lane.active && word * bank_word_bytes < lane.offset + sample.bytes; ++word) {
      if (access.action == Action::atomic || !banks[word % bank_count].contains(word)) {
        banks[word % bank_count].emplace(word, &lane);
      }
    }
  }
  const auto* fullest =
      std::ranges::max_element(banks, {}, [](const auto& bank) { return bank.size(); });
  std::vector<const WarpLane*> lanes;
  for (const auto& [word, lane] : *fullest) {
    lanes.push_back(lane);
  }
  std::ranges::sort(lanes);
  const uint first_word = fullest->begin()->first;
  return items_text(lanes, sample.dimensions) +
         (first_word == fullest->rbegin()->first
              ? fmt::format(" take turns on {}.",
                            cell_name(access.variable, std::int64_t{first_word} * bank_word_bytes))
              : fmt::format(" share bank {}.", fullest - banks.data()));
}

std::string sector_cause(const AccessCost& access) {
  const SampleRequest& sample = access.sample;
  const WarpLane* before = nullptr;
  for (const WarpLane& lane : sample.lanes) {
    if (!lane.active) {
      continue;
    }
    const uint gap = before == nullptr ? 0
                                       : std::max(lane.offset, before->offset) -
                                             std::min(lane.offset, before->offset);
    // The rows of a 2-D group are apart in any kernel.
    if (gap > sample.bytes && lane.global_id[0] > before->global_id[0]) {
      return fmt::format("{} access {} and {}, which are {} bytes apart.",
                         items_text({before, &lane}, sample.dimensions),
                         cell_name(access.variable, before->offset),
                         cell_name(access.variable, lane.offset), gap);
    }
    before = &lane;
  }
  return "The cells of neighbouring work-items are next to each other, but they fill only a part "
         "of some sectors.";
}

}  // namespace

std::string access_name(const AccessCost& access, const std::vector<std::string>& lines) {
  const bool reads = access.action == Action::read;
  if (access.is_async_copy) {
    return (reads ? "the copy from " : "the copy to ") + access.variable.name;
  }
  const char* start = reads                            ? "the read of "
                      : access.action == Action::write ? "the store to "
                                                       : "the atomic on ";
  return start + spelling_of(access, lines);
}

std::string request_price_text(const AccessCost& access) {
  const SampleRequest& sample = access.sample;
  if (sample.lanes.empty()) {
    return {};
  }
  const std::string taken = access.variable.space != Space::local ? count_of(sample.taken, "sector")
                            : sample.taken == 1                   ? "1 pass"
                                                : fmt::format("{} passes", sample.taken);
  return sample.taken > sample.needed
             ? fmt::format("takes {} for a request where {} would be enough", taken, sample.needed)
             : fmt::format("takes {} for a request, which is the least possible", taken);
}

std::string waste_cause(const AccessCost& access) {
  if (access.sample.taken == access.sample.needed) {
    return {};
  }
  return access.variable.space == Space::local ? bank_cause(access) : sector_cause(access);
}

}  // namespace gpulab
