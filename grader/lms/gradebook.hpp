#pragma once

#include <map>

#include "grader/lms/lms.hpp"
#include "grader/lms/table.hpp"

namespace gpulab {

/// Canvas's gradebook or Moodle's grading worksheet, as the instructor downloaded it.
struct Gradebook {
  struct Student {
    /// Canvas's user id, or Moodle's participant id.
    std::string number;
    std::string name;
    /// Moodle's "Participant 812".
    std::string identifier{};
    /// Moodle's, where the assignment is done in groups.
    std::string group{};
    /// What a folder or an archive of theirs may be called, in lower case.
    std::vector<std::string> codes{};
    CsvCell mark{};
    /// What the cell says if no mark belongs there: "EX".
    std::string exemption{};
    /// 0 if the sheet does not say.
    double maximum = 0;
  };

  Lms lms = Lms::none;
  std::string column{};
  char decimal_mark = '.';
  std::vector<Student> students{};
  std::string bytes{};
  char separator = ',';
};

/// `column` names the one for the marks, and may be empty where there is no choice.
/// Throws, with the line, what it would have to guess. UTF-16 becomes UTF-8.
Gradebook parse_gradebook(std::string bytes, const std::string& column);

/// The same bytes, but for the marks of these students, by their index.
std::string fill_gradebook(const Gradebook& gradebook, const std::map<std::size_t, double>& marks);

// Each service's part of `parse_gradebook`.

bool is_canvas_sheet(const SheetTable& table);
Gradebook read_canvas_sheet(const SheetTable& table, const std::string& column);
bool is_moodle_sheet(const SheetTable& table);
Gradebook read_moodle_sheet(const SheetTable& table, const std::string& column);

}  // namespace gpulab
