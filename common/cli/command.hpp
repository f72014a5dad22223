#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "course/course.hpp"

namespace gpulab {

constexpr int exit_passed = 0;
constexpr int exit_not_passed = 1;
/// The call or the machine is at fault.
constexpr int exit_trouble = 2;

/// Commands describe their options as data, so that one file alone has to compile CLI11.
struct Option {
  /// "--name" for an option, a word in capitals for a positional argument.
  std::string name;
  std::string value_name;
  std::string help;
  std::variant<bool*, std::uint64_t*, std::string*, std::vector<std::string>*> target;
  bool required = false;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  /// Owns what the options point to. An exception becomes a message and `exit_trouble`.
  std::function<int(const Course&)> run;
};

/// The first command is the one that runs when none is named.
int run_program(int count, char** arguments, const std::vector<Command>& commands);

}  // namespace gpulab
