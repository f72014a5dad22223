#include "grader/marking/shards.hpp"

#include <fmt/core.h>

#include <charconv>
#include <set>
#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/marking/class_marks.hpp"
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

/// What one shard has left in the store.
struct Part {
  /// Nothing if the shard has not run under these rules.
  std::optional<ResultStore> store;
  std::string device;
  /// Why a result of this shard may be lacking.
  std::string excuse;
  std::uint64_t owed = 0;

  [[nodiscard]] std::optional<Result> find(const std::string& key) const {
    return store ? store->find(key) : std::nullopt;
  }
};

Part read_part(const Shard& shard, const Marking& marking, const os::Path& store) {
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
                              const os::Path& store) {
  const CheckSettings& settings = marking.settings();
  os::write_file(
      note_path(shard, store),
      fmt::format("{}\n{}\n{}\n", marking.rules(), device_digest(settings), settings.device.name));
  std::erase_if(
      checks, [&](const Check& check) { return shard_of(check.key, shard.count) != shard.number; });
  return checks;
}

ClassMarks merge_marks(const Marking& marking, const std::vector<Submission>& submissions,
                       const os::Path& store, std::uint64_t shards) {
  std::vector<Part> parts;
  std::set<std::string> devices;
  for (std::uint64_t number = 1; number <= shards; ++number) {
    if (parts.emplace_back(read_part({number, shards}, marking, store)).store) {
      devices.insert(parts.back().device);
    }
  }
  const auto part_of = [&](const std::string& key) -> Part& {
    return parts.at(shard_of(key, shards) - 1);
  };
  for (const Check& check : marking.checks(submissions)) {
    part_of(check.key).owed += part_of(check.key).find(check.key) ? 0U : 1U;
  }
  std::string debts;
  for (const Part& part : parts) {
    debts += part.owed == 0
                 ? ""
                 : fmt::format("{}: {} to go\n", part.excuse, count_of(part.owed, "check"));
  }
  const auto find = [&](const std::string& key) {
    std::optional<Result> result = part_of(key).find(key);
    return result ? std::move(*result) : throw std::runtime_error(part_of(key).excuse);
  };
  return {{devices.empty() ? "no device" : join_in_words({devices.begin(), devices.end()}),
           marking.settings().outputs_only},
          marking.results_of(submissions, find),
          fmt::format("Merged {}.", count_of(shards, "shard")),
          debts.empty() ? ""
                        : "some answers are unchecked, and their students have no mark yet\n" +
                              debts + "Run those shards, and merge again."};
}

}  // namespace gpulab
