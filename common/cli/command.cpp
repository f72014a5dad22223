#include "cli/command.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "cli/completion.hpp"
#include "cli/course_choice.hpp"
#include "course/installation.hpp"
#include "report/style.hpp"

namespace gpulab {
namespace {

/// CLI11's own conversion would take "-1" and "010".
CLI::Option* add_number(CLI::App& parser, const Option& option, std::uint64_t& target) {
  return parser.add_option_function<std::string>(
      option.name,
      [&target, name = option.name](const std::string& text) {
        const char* end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data(), end, target);
        if (error != std::errc{} || stop != end) {
          throw CLI::ValidationError(
              fmt::format("{} takes a whole number from 0 up, not \"{}\"", name, text));
        }
      },
      option.help);
}

void add_option(CLI::App& parser, const Option& option) {
  CLI::Option* added = nullptr;
  if (bool* const* flag = std::get_if<bool*>(&option.target)) {
    added = parser.add_flag(option.name, **flag, option.help);
  } else if (std::uint64_t* const* number = std::get_if<std::uint64_t*>(&option.target)) {
    added = add_number(parser, option, **number);
  } else if (std::string* const* text = std::get_if<std::string*>(&option.target)) {
    added = parser.add_option(option.name, **text, option.help);
  } else {
    added = parser.add_option(option.name, *std::get<std::vector<std::string>*>(option.target),
                              option.help);
    // A repeated option takes one value each time, and leaves a positional argument alone.
    added->allow_extra_args(option.is_positional());
  }
  added->type_name(option.value_name)->required(option.required);
}

void require_known_command(const std::string& word, const std::vector<Command>& commands) {
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) {
    names.push_back(command.name);
  }
  if (word.starts_with('-') || std::find(names.begin(), names.end(), word) != names.end()) {
    return;
  }
  const std::string suggestion = closest(word, names);
  throw std::runtime_error(fmt::format(
      "there is no command \"{}\"\n{}", word,
      suggestion.empty() ? "\"gpulab --help\" lists them." : "Did you mean " + suggestion + "?"));
}

/// CLI11 would split a word such as "[1,2]", which is meant for another program.
std::vector<std::string> take_rest(std::vector<std::string>& words,
                                   const std::vector<Command>& commands) {
  const auto dashes = std::ranges::find(words, "--");
  if (dashes == words.end() || std::ranges::none_of(commands, [&](const Command& command) {
        return command.name == words.front() && command.rest != nullptr;
      })) {
    return {};
  }
  std::vector<std::string> rest(dashes + 1, words.end());
  words.erase(dashes, words.end());
  return rest;
}

std::string help_footer() {
  const os::Path kit = installed_kit();
  return "A selector is an exercise (saxpy), a lab (02, map, 02-map) or a stub's path." +
         (kit.empty() ? "" : fmt::format("\nThe manual is in {}.", (kit / "docs").string()));
}

std::vector<std::string> values_of(const Option& option) {
  if (bool* const* flag = std::get_if<bool*>(&option.target)) {
    return **flag ? std::vector<std::string>{""} : std::vector<std::string>{};
  }
  if (std::uint64_t* const* number = std::get_if<std::uint64_t*>(&option.target)) {
    return {std::to_string(**number)};
  }
  if (std::string* const* text = std::get_if<std::string*>(&option.target)) {
    return {**text};
  }
  return *std::get<std::vector<std::string>*>(option.target);
}

}  // namespace

std::vector<std::string> words_for(const std::vector<Option>& options,
                                   const std::vector<Option>& defaults) {
  std::vector<std::string> words;
  for (std::size_t index = 0; index < options.size(); ++index) {
    const Option& option = options[index];
    if (values_of(option) == values_of(defaults.at(index))) {
      continue;
    }
    for (const std::string& value : values_of(option)) {
      if (option.name.starts_with("--")) {
        words.push_back(option.name);
      }
      if (!std::holds_alternative<bool*>(option.target)) {
        words.push_back(value);
      }
    }
  }
  return words;
}

const Command* parse_command_line(std::vector<std::string> words,
                                  const std::vector<Command>& commands) {
  CLI::App parser("Checks OpenCL kernels: are they right, safe and efficient?", "gpulab");
  parser.set_version_flag("--version", fmt::format("gpulab {}", built_in_version));
  parser.require_subcommand(0, 1);
  parser.footer(help_footer());
  for (const Command& command : commands) {
    CLI::App* subparser = parser.add_subcommand(command.name, command.summary);
    subparser->footer("")->group("Commands");
    for (const Option& option : command.options) {
      add_option(*subparser, option);
    }
  }

  if (!words.empty()) {
    require_known_command(words.front(), commands);
  }
  const bool has_input = std::ranges::count(words, "--input") > 0;
  const std::vector<std::string> rest = take_rest(words, commands);
  try {
    // CLI11 takes them from the back.
    std::reverse(words.begin(), words.end());
    parser.parse(words);
  } catch (const CLI::Success& request) {
    parser.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> named = parser.get_subcommands();
    const bool lacks_quotes = has_input && dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr;
    throw std::runtime_error(
        fmt::format("{}\n{}\"gpulab {}--help\" shows what it takes.", error.what(),
                    lacks_quotes ? "If the value of --input has spaces, put it in quotes.\n" : "",
                    named.empty() ? "" : named.front()->get_name() + " "));
  }

  const auto chosen = std::ranges::find_if(
      commands, [&](const Command& command) { return parser.got_subcommand(command.name); });
  if (!rest.empty()) {
    chosen->rest->insert(chosen->rest->end(), rest.begin(), rest.end());
  }
  return chosen == commands.end() ? &commands.front() : &*chosen;
}

int run_program(int count, char** arguments, const std::vector<Command>& commands) {
  try {
    const std::vector<std::string> words(arguments + 1, arguments + count);
    if (!words.empty() && words.front() == "--complete") {
      return print_completions({words.begin() + 1, words.end()}, commands);
    }
    const Command* command = parse_command_line(words, commands);
    const int status = command == nullptr ? exit_passed : command->run(course_for(*command));
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::runtime_error(
          "cannot write to standard output, so what was printed is incomplete");
    }
    return status;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    fmt::print(stderr, "gpulab: {} {}\n", Style(stderr)(Tone::bad, "error:"),
               printable(error.what()));
    return exit_trouble;
  }
}

}  // namespace gpulab
