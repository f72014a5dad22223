#include "grader/lms/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/lms/typed_sheet.hpp"

namespace gpulab {
namespace {

/// The one titled "id" comes first. Moodle's identifier comes last, since it changes every week.
std::vector<std::size_t> id_columns(const SheetTable& table) {
  static const std::regex id_title(
      "((sis|canvas|moodle|integration|student|user|neptun|git|github|gitlab)*"
      "(id|idnumber|login|loginid|code|kod|user|username|email|emailaddress)|"
      "(neptun|canvas|moodle|git|github|gitlab)(name)?|identifier)");
  constexpr std::size_t longest_title = 40;
  std::vector<std::size_t> columns =
      indices_where(table.header.cells, [](const std::string& title) {
        return title.size() <= longest_title && std::regex_match(letters_of(title), id_title);
      });
  std::ranges::stable_sort(columns, {}, [&](std::size_t column) {
    const std::string title = letters_of(table.header.cells[column]);
    return title == "id" ? 0 : title == "identifier" ? 2 : 1;
  });
  return columns;
}

Person person_in(const TypedSheet& sheet, const SheetTable::Row& row,
                 const std::vector<std::size_t>& columns) {
  Person person{"", sheet.cell(row, {"name", "full name", "student", "név"}),
                sheet.cell(row, {"pair", "group", "team", "csoport", "gruppe"})};
  for (const std::size_t column : columns) {
    if (const std::string& code = row.cells[column]; !code.empty() && code != "-") {
      person.id = person.id.empty() ? code : person.id;
      person.codes.push_back(folded_case(code));
    }
  }
  if (person.name.empty()) {
    person.name = trim(sheet.cell(row, {"first name"}) + " " + sheet.cell(row, {"last name"}));
  }
  return person;
}

}  // namespace

const Person* Roster::find(std::string_view code) const {
  const auto found = by_code_.find(folded_case(code));
  return found == by_code_.end() ? nullptr : &people[found->second];
}

Roster read_roster(const os::Path& path) {
  const TypedSheet sheet(
      path, [](const SheetTable& table) { return !id_columns(table).empty(); },
      "a column of ids, such as id, login, email, neptun or github");
  const std::vector<std::size_t> columns = id_columns(sheet.table);
  // Canvas has rows such as "Points Possible" above its students.
  const bool is_canvas = sheet.table.column({"Section"}) && sheet.table.column({"ID"});
  Roster roster;
  for (const SheetTable::Row& row : sheet.table.rows) {
    Person person = person_in(sheet, row, columns);
    if (person.id.empty()) {
      if (is_canvas && roster.people.empty()) {
        continue;
      }
      sheet.refuse(row, "this row has no id");
    }
    for (const std::string& code : person.codes) {
      const std::size_t owner = roster.by_code_.emplace(code, roster.people.size()).first->second;
      if (owner != roster.people.size()) {
        sheet.refuse(row, fmt::format("\"{}\" is also an id of {}", code, roster.people[owner].id));
      }
    }
    person.name = person.name.empty() ? person.id : person.name;
    roster.people.push_back(std::move(person));
  }
  if (roster.people.empty()) {
    sheet.refuse(sheet.table.header, "there is no student below this header");
  }
  return roster;
}

}  // namespace gpulab
