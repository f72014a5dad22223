#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/os/files.hpp"

namespace gpulab {

struct Person {
  /// The first of their ids, as it was typed.
  std::string id;
  std::string name;
  /// Those who have the same one hand in together.
  std::string group{};
  /// All their ids, in lower case.
  std::vector<std::string> codes{};
};

/// Who takes the course, and what each service calls them.
class Roster {
 public:
  /// By any id, in any letter case. Null if nobody has it.
  [[nodiscard]] const Person* find(std::string_view code) const;

  std::vector<Person> people;

 private:
  friend Roster read_roster(const os::Path& path);

  std::map<std::string, std::size_t> by_code_;
};

/// Reads a CSV file, which may be a gradebook. Throws, with the line, if two people share an id.
Roster read_roster(const os::Path& path);

}  // namespace gpulab
