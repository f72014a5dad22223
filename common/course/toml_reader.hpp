#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

// Nothing is written as TOML, and the writers take long to compile.
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include "base/text/text.hpp"
#include "course/course.hpp"
#include "course/term_rules.hpp"

namespace gpulab {

/// What the readers of course and term files share. Each refusal names the file and the line.
class TomlReader {
 public:
  explicit TomlReader(const os::Path& path) : path_(path) {}

  [[noreturn]] void refuse(const toml::source_region& place, std::string_view complaint) const {
    throw std::runtime_error(fmt::format("{}:{}: {}", path_.string(), place.begin.line, complaint));
  }

  [[nodiscard]] toml::table parse() const {
    constexpr std::size_t most_bytes = std::size_t{1} << 20U;
    const std::string text = os::read_file(path_, most_bytes + 1);
    if (text.size() > most_bytes) {
      throw std::runtime_error(path_.string() + " is larger than 1 MiB: is it the right file?");
    }
    try {
      return toml::parse(text);
    } catch (const toml::parse_error& error) {
      refuse(error.source(), fmt::format("this is not TOML\n{}", error.description()));
    }
  }

  void allow_only(const toml::table& table, const std::vector<std::string>& keys,
                  std::string_view owner) const {
    for (const auto& [key, value] : table) {
      if (std::find(keys.begin(), keys.end(), key.str()) == keys.end()) {
        const std::string meant = closest(key.str(), keys);
        refuse(key.source(), fmt::format("{} has no key \"{}\"\n{}", owner, key.str(),
                                         meant.empty() ? "It has " + join_in_words(keys) + "."
                                                       : "Did you mean " + meant + "?"));
      }
    }
  }

  [[nodiscard]] const toml::table* section(const toml::table& file, std::string_view name) const {
    const toml::node* node = file.get(name);
    if (node != nullptr && !node->is_table()) {
      refuse(node->source(),
             fmt::format("{0} is a section: write [{0}] on a line of its own", name));
    }
    return node == nullptr ? nullptr : node->as_table();
  }

  [[nodiscard]] std::optional<double> number(const toml::table& table, std::string_view key,
                                             double least, double most) const {
    const toml::node* node = table.get(key);
    if (node == nullptr) {
      return std::nullopt;
    }
    const double value = node->is_number() ? node->value_or(least - 1) : least - 1;
    if (!(value >= least && value <= most)) {
      refuse(node->source(), fmt::format("{} takes a number from {} to {}", key, least, most));
    }
    return value;
  }

  /// A name is taken from the folder of the file that is being read.
  [[nodiscard]] os::Path file_at(const toml::node& node, std::string_view key) const {
    const std::string name = node.value_or(std::string());
    if (name.empty()) {
      refuse(node.source(), fmt::format("{} takes a name in quotation marks", key));
    }
    return path_.parent_path() / name;
  }

  [[nodiscard]] const os::Path& path() const { return path_; }

 private:
  const os::Path& path_;
};

TermRules read_term_rules(const Course& course, const os::Path& path, const toml::table& file);

}  // namespace gpulab
