#pragma once

#include <chrono>
#include <map>
#include <optional>

#include "grader/lms/table.hpp"

namespace gpulab {

struct Lms;
/// Indices of a gradebook's students.
using Rows = std::vector<std::size_t>;

/// A service's sheet of marks, as the instructor downloaded it.
struct Gradebook {
  struct Student {
    /// The service's id for the student.
    std::string number;
    std::string name;
    /// What stands for the name in blind marking: "Participant 812".
    std::string identifier{};
    /// Where the assignment is done in groups.
    std::string group{};
    /// What a folder or an archive of theirs may be called, in lower case.
    std::vector<std::string> codes{};
    CsvCell mark{};
    /// What the cell says if no mark belongs there: "EX".
    std::string exemption{};
    /// 0 if the sheet does not say.
    double maximum = 0;
    /// How late the service says that the work came. Nothing if it does not say.
    std::optional<std::chrono::seconds> late_by{};
    /// When the work was last changed, as the service writes it.
    std::string changed_at{};
    bool is_draft = false;
  };

  const Lms* lms = nullptr;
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

}  // namespace gpulab
