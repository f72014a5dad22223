#include "course/term_rules.hpp"

#include "base/text/unicode.hpp"
#include "course/toml_reader.hpp"

namespace gpulab {
namespace {

class TermRulesReader : TomlReader {
 public:
  TermRulesReader(const Course& course, const os::Path& path) : TomlReader(path), course_(course) {}

  [[nodiscard]] TermRules read(const toml::table& file) const {
    TermRules rules;
    if (const toml::array* files = file["adjust"].as_array()) {
      for (const toml::node& entry : *files) {
        rules.adjustments.push_back(file_at(entry, "adjust"));
      }
    } else if (const toml::node* one = file.get("adjust")) {
      rules.adjustments.push_back(file_at(*one, "adjust"));
    }
    if (const toml::node* roster = file.get("roster")) {
      rules.roster = file_at(*roster, "roster");
    }
    if (const toml::table* items = section(file, "by_hand")) {
      rules.by_hand = hand_items(*items);
    }
    if (const toml::table* late = section(file, "late")) {
      rules.late = late_policy(*late);
    }
    return rules;
  }

 private:
  [[nodiscard]] std::vector<HandItem> hand_items(const toml::table& table) const {
    std::vector<HandItem> items;
    for (const auto& [key, value] : table) {
      const std::string name(key.str());
      if (letters_of(name).empty() || printable(name) != name || contains(name, "\n") ||
          course_.find(lower_case(name)) != nullptr) {
        refuse(key.source(), "an item that is marked by hand needs a name that no exercise has");
      }
      items.push_back({name, number(table, name, 0, 1000).value_or(0)});
    }
    return items;
  }

  [[nodiscard]] std::pair<Instant, std::chrono::minutes> moment_at(const toml::node& node) const {
    using namespace std::chrono;
    const std::optional<toml::date_time> given = node.value_exact<toml::date_time>();
    if (!given || !given->offset) {
      refuse(node.source(),
             "a deadline needs a date, a time and its offset from UTC, without quotation marks\n"
             "Write it like 2027-03-01T23:59:00+01:00.");
    }
    const minutes zone(given->offset->minutes);
    const sys_days date = year(given->date.year) / given->date.month / given->date.day;
    return {date + hours(given->time.hour) + minutes(given->time.minute) +
                seconds(given->time.second) - zone,
            zone};
  }

  [[nodiscard]] LatePolicy late_policy(const toml::table& table) const {
    constexpr double minutes_in_a_year = 365 * 24 * 60;
    allow_only(table, {"deadline", "grace_minutes", "per_day", "cap", "times", "extensions"},
               "[late]");
    const toml::node* deadline = table.get("deadline");
    if (deadline == nullptr) {
      refuse(table.source(),
             "[late] needs a deadline, such as deadline = 2027-03-01T23:59:00+01:00");
    }
    const auto [moment, zone] = moment_at(*deadline);
    const double grace = number(table, "grace_minutes", 0, minutes_in_a_year).value_or(0);
    LatePolicy policy{moment, zone, std::chrono::seconds(static_cast<std::int64_t>(60 * grace)),
                      number(table, "per_day", 0, 100).value_or(0),
                      number(table, "cap", 0, 100).value_or(100)};
    if (const toml::node* times = table.get("times")) {
      policy.times = file_at(*times, "times");
    }
    if (const toml::node* node = table.get("extensions"); node != nullptr && !node->is_table()) {
      refuse(node->source(),
             "extensions is a section: write [late.extensions] on a line of its own");
    }
    if (const toml::table* extensions = table["extensions"].as_table()) {
      for (const auto& [student, until] : *extensions) {
        if (until.is_table()) {
          refuse(student.source(), "an id with a dot in it needs quotation marks");
        }
        policy.extensions.push_back(
            {std::string(student.str()), moment_at(until).first,
             fmt::format("{}:{}", path().string(), student.source().begin.line)});
      }
    }
    return policy;
  }

  const Course& course_;
};

}  // namespace

TermRules read_term_rules(const Course& course, const os::Path& path, const toml::table& file) {
  return TermRulesReader(course, path).read(file);
}

}  // namespace gpulab
