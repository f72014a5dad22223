#include "grader/marking/shards.hpp"

#include <fmt/core.h>

#include <charconv>
#include <set>
#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/marking/keys.hpp"

namespace gpulab {
namespace {

/// The note has three lines: the rules' digest, the device's digest and the device's name.
os::Path note_path(const Shard& shard, const os::Path& store) {
  return store / fmt::format("shard-{}-of-{}.txt", shard.number, shard.count);
}

/// 0 if it is none.
std::uint64_t whole_number(std::string_view text) {
  std::uint64_t number = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

}  // namespace

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  const Shard shard{whole_number(text.substr(0, slash)),
                    slash == std::string::npos ? 0 : whole_number(text.substr(slash + 1))};
  if (shard.number < 1 || shard.number > shard.count || shard.count > most_shards) {
    throw std::runtime_error(fmt::format(
        "--shard takes I/N, with I from 1 to N and N up to {}, not \"{}\"", most_shards, text));
  }
  return shard;
}

std::uint64_t shard_of(const std::string& key, std::uint64_t count) {
  return std::stoull(key.substr(0, 12), nullptr, 16) % count + 1;
}

std::vector<Check> open_shard(const Shard& shard, std::vector<Check> checks, const Marking& marking,
                              const CheckSettings& settings, const os::Path& store) {
  os::write_file(
      note_path(shard, store),
      fmt::format("{}\n{}\n{}\n", marking.rules(), device_digest(settings), settings.device.name));
  std::erase_if(
      checks, [&](const Check& check) { return shard_of(check.key, shard.count) != shard.number; });
  return checks;
}

Merge::Part Merge::read_part(const Shard& shard, const Marking& marking, const os::Path& store) {
  const auto excuse = [&](std::string_view what) {
    return fmt::format("shard {}/{} {}", shard.number, shard.count, what);
  };
  const os::Path path = note_path(shard, store);
  const std::vector<std::string> note =
      split_lines(std::filesystem::exists(path) ? os::read_file(path, 4096) : "");
  if (note.size() != 3) {
    return {std::nullopt, "", excuse("has not run")};
  }
  if (note[0] != marking.rules()) {
    return {std::nullopt, "", excuse("ran with another build of the kit, or other settings")};
  }
  return {ResultStore(store, note[1]), printable(note[2]), excuse("has not finished")};
}

Merge::Merge(std::uint64_t count, const Marking& marking, const os::Path& store) {
  for (std::uint64_t number = 1; number <= count; ++number) {
    parts_.push_back(read_part({number, count}, marking, store));
  }
}

Result Merge::find(const std::string& key) const {
  const Part& part = parts_.at(shard_of(key, parts_.size()) - 1);
  if (std::optional<Result> result = part.store ? part.store->find(key) : std::nullopt) {
    return std::move(*result);
  }
  throw std::runtime_error(part.excuse);
}

std::string Merge::devices() const {
  std::set<std::string> names;
  for (const Part& part : parts_) {
    if (part.store) {
      names.insert(part.device);
    }
  }
  return names.empty() ? "no device" : join_in_words({names.begin(), names.end()});
}

std::vector<std::string> Merge::debts(const std::vector<Check>& checks) const {
  std::vector<std::uint64_t> owed(parts_.size());
  for (const Check& check : checks) {
    const std::size_t index = shard_of(check.key, parts_.size()) - 1;
    const std::optional<ResultStore>& store = parts_[index].store;
    if (!store || !store->find(check.key)) {
      ++owed[index];
    }
  }
  std::vector<std::string> lines;
  for (std::size_t index = 0; index < parts_.size(); ++index) {
    if (owed[index] > 0) {
      lines.push_back(
          fmt::format("{}: {} to go", parts_[index].excuse, count_of(owed[index], "check")));
    }
  }
  return lines;
}

}  // namespace gpulab
