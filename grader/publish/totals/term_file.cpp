#include "grader/publish/totals/term_file.hpp"

#include <cmath>

#include "course/toml_reader.hpp"

namespace gpulab {
namespace {

os::Path whole_path(const os::Path& folder) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(folder) / ".");
}

std::string last_name_of(const os::Path& folder) {
  const os::Path whole = whole_path(folder);
  return (whole.has_filename() ? whole : whole.parent_path()).filename();
}

/// Why the plan cannot take the week, or nothing.
std::string clash_of(const TermPlan::Week& week, const TermPlan& plan) {
  for (const TermPlan::Week& known : plan.weeks) {
    if (whole_path(known.folder) == whole_path(week.folder)) {
      return week.folder.string() + " is given twice";
    }
    if (known.name == week.name) {
      return fmt::format("two weeks are called \"{}\"\nGive each its own name in a term file.",
                         week.name);
    }
  }
  return "";
}

class TermFileReader : TomlReader {
 public:
  using TomlReader::TomlReader;

  [[nodiscard]] TermPlan read() const {
    const toml::table file = parse();
    allow_only(file, {"week", "drop_lowest", "grades", "roster"}, "a term file");
    TermPlan plan;
    const toml::array* weeks = file["week"].as_array();
    if (weeks == nullptr || !weeks->is_array_of_tables()) {
      refuse(file.contains("week") ? file["week"].node()->source() : file.source(),
             "a term file needs a [[week]] for each output folder, with two pairs of brackets");
    }
    for (const toml::node& node : *weeks) {
      const TermPlan::Week week = week_in(*node.as_table());
      if (const std::string clash = clash_of(week, plan); !clash.empty()) {
        refuse(node.source(), clash);
      }
      plan.weeks.push_back(week);
    }
    plan.drop_lowest = drops_in(file, plan.weeks);
    if (const toml::table* grades = section(file, "grades")) {
      plan.grades = grades_in(*grades);
    }
    if (const toml::node* roster = file.get("roster")) {
      plan.roster = file_at(*roster, "roster");
    }
    return plan;
  }

 private:
  [[nodiscard]] TermPlan::Week week_in(const toml::table& table) const {
    allow_only(table, {"folder", "name", "weight", "may_drop"}, "[[week]]");
    const toml::node* folder = table.get("folder");
    if (folder == nullptr) {
      refuse(table.source(), "this week needs a folder, such as folder = \"marks/week1\"");
    }
    TermPlan::Week week{"", file_at(*folder, "folder"),
                        number(table, "weight", 0.01, 1000).value_or(1)};
    if (const toml::node* name = table.get("name"); name != nullptr && !name->is_string()) {
      refuse(name->source(), "name takes a text in quotation marks");
    }
    week.name = table["name"].value_or(last_name_of(week.folder));
    if (const toml::node* flag = table.get("may_drop"); flag != nullptr && !flag->is_boolean()) {
      refuse(flag->source(), "may_drop takes true or false");
    }
    week.may_drop = table["may_drop"].value_or(true);
    return week;
  }

  [[nodiscard]] std::size_t drops_in(const toml::table& file,
                                     const std::vector<TermPlan::Week>& weeks) const {
    const auto droppable =
        static_cast<std::size_t>(std::ranges::count(weeks, true, &TermPlan::Week::may_drop));
    const auto most = static_cast<double>(std::min(droppable, weeks.size() - 1));
    const double count = number(file, "drop_lowest", 0, most).value_or(0);
    if (count != std::floor(count)) {
      refuse(file["drop_lowest"].node()->source(), "drop_lowest takes a whole number");
    }
    return static_cast<std::size_t>(count);
  }

  [[nodiscard]] std::vector<TermPlan::Grade> grades_in(const toml::table& table) const {
    std::vector<TermPlan::Grade> grades;
    for (const auto& [key, value] : table) {
      if (value.is_table()) {
        refuse(key.source(), "a grade with a dot in it needs quotation marks");
      }
      const double from = number(table, key.str(), 0, 1000).value_or(0);
      if (const auto same = std::ranges::find(grades, from, &TermPlan::Grade::from);
          same != grades.end()) {
        refuse(key.source(), fmt::format("the grades {} and {} both start at {} per cent",
                                         same->name, key.str(), from));
      }
      grades.push_back({std::string(key.str()), from});
    }
    std::ranges::sort(grades, std::greater(), &TermPlan::Grade::from);
    if (grades.empty() || grades.back().from != 0) {
      refuse(table.source(), "the lowest grade must start at 0 per cent, so that everyone has one");
    }
    return grades;
  }
};

}  // namespace

TermPlan read_term_file(const os::Path& path) { return TermFileReader(path).read(); }

TermPlan plan_of_folders(const std::vector<std::string>& folders) {
  TermPlan plan;
  for (const std::string& folder : folders) {
    const TermPlan::Week week{last_name_of(folder), folder};
    if (const std::string clash = clash_of(week, plan); !clash.empty()) {
      throw std::runtime_error(clash);
    }
    plan.weeks.push_back(week);
  }
  return plan;
}

}  // namespace gpulab
