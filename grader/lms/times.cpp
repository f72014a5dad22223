#include "grader/lms/times.hpp"

#include <algorithm>
#include <array>
#include <regex>

#include "base/text/text.hpp"

namespace gpulab {
namespace {

namespace chrono = std::chrono;

constexpr std::size_t longest_time_text = 200;

int number_in(const std::ssub_match& part) { return part.matched ? std::stoi(part.str()) : 0; }

std::optional<chrono::year_month_day> parse_date(const std::string& text) {
  static const std::regex year_first(R"((\d{4})[-./] ?(\d\d?)[-./] ?(\d\d?)\.?)");
  static const std::regex year_last(R"((\d\d?)([-./]) ?(\d\d?)[-./] ?(\d{4})\.?)");
  static const std::regex in_words(
      R"((?:[a-z]+day,? )?(?:(\d\d?)[- ])?([a-z]{3})[a-z]*\.?[- ](?:(\d\d?),? )?(\d{4}))");
  constexpr std::string_view months = "jan feb mar apr may jun jul aug sep oct nov dec";
  const auto date = [](int year, int month, int day) { return chrono::year(year) / month / day; };
  std::smatch parts;
  if (std::regex_match(text, parts, year_first)) {
    return date(number_in(parts[1]), number_in(parts[2]), number_in(parts[3]));
  }
  if (std::regex_match(text, parts, year_last)) {
    const int first = number_in(parts[1]);
    const int second = number_in(parts[3]);
    if (parts[2] == "." || first > 12 || first == second) {
      return date(number_in(parts[4]), second, first);
    }
    return second > 12 ? std::optional(date(number_in(parts[4]), first, second)) : std::nullopt;
  }
  if (std::regex_match(text, parts, in_words) && parts[1].matched != parts[3].matched &&
      contains(months, parts[2].str())) {
    return date(number_in(parts[4]), static_cast<int>(months.find(parts[2].str()) / 4) + 1,
                number_in(parts[1]) + number_in(parts[3]));
  }
  return std::nullopt;
}

constexpr std::array<std::pair<const char*, int>, 6> time_units{{{"year", 365 * 86400},
                                                                 {"week", 7 * 86400},
                                                                 {"day", 86400},
                                                                 {"hour", 3600},
                                                                 {"minute", 60},
                                                                 {"second", 1}}};

}  // namespace

std::optional<chrono::sys_seconds> parse_moment(const std::string& text, chrono::minutes zone) {
  static const std::regex whole(
      R"((.+?)(?:t|,? +(?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(am|pm)? ?(z|utc|gmt)? ?)"
      R"((?:([-+])(\d\d):?(\d\d)?)?)");
  const std::string lower = lower_case(text);
  std::smatch parts;
  if (text.size() > longest_time_text || !std::regex_match(lower, parts, whole)) {
    return std::nullopt;
  }
  const std::optional<chrono::year_month_day> date = parse_date(parts[1]);
  const int hour = number_in(parts[2]);
  if (!date || !date->ok() || hour > (parts[5].matched ? 12 : 23) || number_in(parts[3]) > 59 ||
      number_in(parts[4]) > 59) {
    return std::nullopt;
  }
  if (parts[6].matched || parts[7].matched) {
    zone = (parts[7] == "-" ? -1 : 1) *
           chrono::minutes(60 * number_in(parts[8]) + number_in(parts[9]));
  }
  return chrono::sys_days(*date) +
         chrono::hours(parts[5].matched ? hour % 12 + (parts[5] == "pm" ? 12 : 0) : hour) +
         chrono::minutes(number_in(parts[3])) + chrono::seconds(number_in(parts[4])) - zone;
}

std::optional<chrono::seconds> parse_duration(const std::string& text) {
  static const std::regex part(R"((\d{1,6}) (year|week|day|hour|min|sec))");
  const std::string lower = lower_case(text.substr(0, longest_time_text));
  std::optional<chrono::seconds> sum;
  for (std::sregex_iterator match(lower.begin(), lower.end(), part), end; match != end; ++match) {
    const auto* unit = std::ranges::find_if(time_units, [&](const auto& each) {
      return std::string_view(each.first).starts_with(match->str(2));
    });
    sum = sum.value_or(chrono::seconds(0)) + chrono::seconds(unit->second) * number_in((*match)[1]);
  }
  return sum;
}

std::string duration_text(chrono::seconds duration) {
  std::vector<std::string> parts;
  std::int64_t left = duration.count();
  int units_used = 0;
  for (const auto& [name, seconds] : time_units) {
    if (seconds <= 86400 && (units_used > 0 || left >= seconds) && ++units_used <= 2 &&
        left >= seconds) {
      parts.push_back(count_of(static_cast<std::uint64_t>(left / seconds), name));
      left %= seconds;
    }
  }
  return join(parts, " ");
}

}  // namespace gpulab
