#pragma once

#include <cstdint>
#include <functional>
#include <memory>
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

  [[nodiscard]] bool is_positional() const { return !name.starts_with("--"); }
  /// What its value is, as the help names it: "SELECTOR", "PATH".
  [[nodiscard]] const std::string& kind() const { return value_name.empty() ? name : value_name; }
};

/// The words that would give `options` their values. Those that equal `defaults` are left out.
std::vector<std::string> words_for(const std::vector<Option>& options,
                                   const std::vector<Option>& defaults);

/// What a command works on, which matters once the program is installed.
enum class Needs : std::uint8_t {
  /// The student's handout if there is one, else the installed kit.
  any_tree,
  handout,
  /// The installed kit, even within a handout.
  own_kit,
  /// Solutions, so that an installed program refuses unless it is given an instructor's own labs.
  solutions,
  /// The same, but their folder may be a new one.
  room_for_labs,
  /// Tests or sources, so that an installed program refuses.
  checkout,
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  /// Owns what the options point to. An exception becomes a message and `exit_trouble`.
  std::function<int(const Course&)> run;
  Needs needs = Needs::any_tree;
  /// If set, it gets the words after "--" just as they are.
  std::vector<std::string>* rest = nullptr;
  /// The value of --labs. Null if the command does not take it.
  std::shared_ptr<std::string> labs{};
};

/// Fills in the options of the command that `words` name, and returns it. Null if they ask for help
/// or the version, which is then printed. Throws if they are at fault.
const Command* parse_command_line(std::vector<std::string> words,
                                  const std::vector<Command>& commands);

/// The first command is the one that runs when none is named.
int run_program(int count, char** arguments, const std::vector<Command>& commands);

}  // namespace gpulab
