#include "cli/completion.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/os/system.hpp"
#include "check/cases/choice.hpp"
#include "course/definition_file.hpp"
#include "course/installation.hpp"

namespace gpulab {
namespace {

struct Offer {
  std::set<std::string> words{};
  /// For when none of the words fits.
  bool files = false;
};

/// The option whose value comes after `words`, or null.
const Option* awaited_option(const Command& command, const std::vector<std::string>& words) {
  const Option* awaiting = nullptr;
  std::size_t positionals = 0;
  for (const std::string& word : words) {
    if (awaiting != nullptr) {
      awaiting = nullptr;
    } else if (!word.starts_with('-')) {
      ++positionals;
    } else {
      for (const Option& option : command.options) {
        if (option.name == word && !std::holds_alternative<bool*>(option.target)) {
          awaiting = &option;
        }
      }
    }
  }
  for (const Option& option : command.options) {
    if (awaiting == nullptr && option.is_positional() &&
        (positionals-- == 0 || std::holds_alternative<std::vector<std::string>*>(option.target))) {
      awaiting = &option;
    }
  }
  return awaiting;
}

/// Those of the exercise that the words name, or whose file they name.
Offer cases_for(const std::vector<std::string>& words) {
  const Course course = nearest_course();
  for (const std::string& word : words) {
    if (const Exercise* exercise = course.find(os::Path(word).stem().string())) {
      const std::vector<std::string> names = case_names(*exercise, default_seed);
      return {{names.begin(), names.end()}};
    }
  }
  return {};
}

Offer values_for(const Command& command, const Option& option,
                 const std::vector<std::string>& words, const std::string& begun) {
  const std::string& kind = option.kind();
  if (kind == "D") {
    return {{"cpu", "gpu", "none"}};
  }
  if (kind == "CASE") {
    return cases_for(words);
  }
  if (kind == "VALUES" || kind == "ID" || kind == "CELL" || kind == "NUMBER") {
    return {};
  }
  if (kind != "SELECTOR" && kind != "EXERCISE" && kind != "LAB") {
    return {.files = !std::holds_alternative<std::uint64_t*>(option.target)};
  }
  Offer offer{.files = kind != "LAB"};
  const Course course = command.needs == Needs::own_kit ? own_course() : nearest_course();
  // The Tab key must never start a compiler, so names come from the files.
  std::vector<DefinitionFile> exercises = definitions_in(course.root());
  if (const std::string own = os::environment_variable("GPULAB_LABS"); !own.empty()) {
    std::ranges::move(definitions_in(own), std::back_inserter(exercises));
  }
  for (const Exercise& exercise : course.exercises()) {
    exercises.push_back({exercise.lab, exercise.name});
  }
  for (const DefinitionFile& exercise : exercises) {
    if (kind != "LAB") {
      offer.words.insert(exercise.name);
    }
    if (kind != "EXERCISE") {
      // A full list shows each lab once.
      offer.words.insert({exercise.lab, exercise.lab.substr(begun.empty() ? 0 : 3)});
    }
  }
  return offer;
}

Offer offer_after(const std::vector<std::string>& words, const std::string& begun,
                  const std::vector<Command>& commands) {
  Offer offer;
  if (words.empty() && begun.starts_with('-')) {
    return {{"--help", "--version"}};
  }
  for (const Command& command : commands) {
    if (words.empty()) {
      offer.words.insert(command.name);
    } else if (command.name == words.front()) {
      const Option* awaited = awaited_option(command, {words.begin() + 1, words.end()});
      if (awaited != nullptr && !(awaited->is_positional() && begun.starts_with('-'))) {
        return values_for(command, *awaited, words, begun);
      }
      offer.words.insert("--help");
      for (const Option& option : command.options) {
        if (!option.is_positional()) {
          offer.words.insert(option.name);
        }
      }
    }
  }
  return offer;
}

}  // namespace

int print_completions(std::vector<std::string> words, const std::vector<Command>& commands) {
  std::string begun;
  if (!words.empty() && words.back() != "=") {
    begun = words.back();
    words.pop_back();
  }
  // Bash makes three words of "--only=02".
  std::erase(words, "=");

  Offer offer = offer_after(words, begun, commands);
  std::erase_if(offer.words, [&](const std::string& word) { return !word.starts_with(begun); });
  for (const std::string& word : offer.words) {
    fmt::print("{}\n", word);
  }
  return offer.files && offer.words.empty() ? exit_not_passed : exit_passed;
}

}  // namespace gpulab
