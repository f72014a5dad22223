#include "grader/authoring/new_names.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/text/text.hpp"
#include "course/installation.hpp"
#include "course/source/tokens.hpp"
#include "grader/authoring/reserved_words.hpp"

namespace gpulab {
namespace {

constexpr std::string_view small_letters = "abcdefghijklmnopqrstuvwxyz";
constexpr std::size_t longest_name = 40;

/// A small letter, and then small letters, digits or `joiner`.
bool is_plain_word(std::string_view text, char joiner) {
  return text.find_first_of(small_letters) == 0 && text.size() <= longest_name &&
         text.find_first_not_of(fmt::format("{}0123456789{}", small_letters, joiner)) ==
             std::string_view::npos;
}

bool is_lab_folder(std::string_view name) {
  return name.find_first_not_of("0123456789") == 2 && name[2] == '-' &&
         is_plain_word(name.substr(3), '-');
}

/// From the files, since the tree may have labs that the program was not built with.
std::vector<os::Path> lab_paths(const Course& course) {
  std::vector<os::Path> paths;
  for (const os::Path& home : {course.own_folder(), course.root()}) {
    for (const os::Path& path : os::list_folder(home.empty() ? home : home / "labs")) {
      if (std::filesystem::is_directory(path) && is_lab_folder(path.filename().string())) {
        paths.push_back(path);
      }
    }
  }
  return paths;
}

std::vector<std::string> lab_folders(const Course& course) {
  std::vector<std::string> labs;
  for (const os::Path& path : lab_paths(course)) {
    labs.push_back(path.filename());
  }
  return labs;
}

bool answers_to(const std::string& lab, const std::string& selector) {
  return selector == lab || selector == lab.substr(0, 2) || selector == lab.substr(3) ||
         selector == std::to_string(std::stoi(lab));
}

/// The lab that has an exercise of this name, or nothing.
std::string lab_defining(const Course& course, const std::string& name) {
  if (const Exercise* exercise = course.find(name)) {
    return exercise->lab;
  }
  for (const os::Path& lab : lab_paths(course)) {
    if (std::filesystem::exists(lab / "definition" / (name + ".cpp"))) {
      return lab.filename();
    }
  }
  return {};
}

/// Whether the header has the name unqualified, outside all its classes, bodies and parameter
/// lists.
bool has_at_top_level(const std::string& header, const std::string& name) {
  const std::vector<Token> tokens = tokenize(header);
  bool opening_namespace = false;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const std::string& text = tokens[index].text;
    if (tokens[index].in_directive) {
      continue;
    }
    if (text == "(" || (text == "{" && !opening_namespace)) {
      index = closing_bracket(tokens, index);
    } else if (text == name && (index == 0 || !tokens[index - 1].text.ends_with(':'))) {
      return true;
    }
    opening_namespace = text == "namespace" || (opening_namespace && text != "{" && text != ";");
  }
  return false;
}

/// The header whose type or function a namespace of this name would hide, or nothing.
os::Path header_using(const Course& course, const std::string& name) {
  std::vector<os::Path> folders{own_kit() / "common" / "exercise"};
  for (const os::Path& lab : lab_paths(course)) {
    folders.push_back(lab / "definition");
  }
  for (const os::Path& folder : folders) {
    for (const os::Path& path : os::list_folder(folder)) {
      if (path.extension() == ".hpp" && has_at_top_level(os::read_file(path), name)) {
        return path;
      }
    }
  }
  return {};
}

std::string objection_to(const Course& course, const std::string& lab, const std::string& name) {
  if (!is_plain_word(name, '_') || contains(name, "__")) {
    return fmt::format(
        "it must be an identifier of at most {} small letters, digits and single underscores that "
        "starts with a letter",
        longest_name);
  }
  if (const std::string owner = lab_defining(course, name); !owner.empty()) {
    return fmt::format("labs/{} has an exercise of that name already", owner);
  }
  if (is_reserved_in_cpp(name)) {
    return "it is a keyword or a reserved name of C++, in which definitions are written";
  }
  if (is_reserved_in_opencl(name)) {
    return "it is a keyword, a type or a built-in function of OpenCL C";
  }
  if (const os::Path header = header_using(course, name); !header.empty()) {
    return fmt::format("definitions use that name, from {}", os::display_path(header));
  }
  std::vector<std::string> labs = lab_folders(course);
  labs.push_back(lab);
  for (const std::string& other : labs) {
    if (answers_to(other, name)) {
      return fmt::format("it selects the whole lab {}", other);
    }
  }
  return {};
}

}  // namespace

std::string lab_folder_for(const Course& course, const std::string& selector) {
  const std::vector<std::string> labs = lab_folders(course);
  require_one_lab({labs.begin(), labs.end()}, selector);
  for (const std::string& lab : labs) {
    if (answers_to(lab, selector) || selector == "labs/" + lab || selector == "labs/" + lab + "/") {
      return lab;
    }
  }
  if (!is_lab_folder(selector)) {
    throw std::runtime_error(
        fmt::format("there is no lab \"{}\"\nA new one is named like 12-sparse-matrices: two "
                    "digits, a hyphen and a topic in small letters.",
                    selector));
  }

  const std::string topic = selector.substr(3);
  for (const std::string& lab : labs) {
    if (const bool same_topic = answers_to(lab, topic);
        same_topic || answers_to(lab, selector.substr(0, 2))) {
      throw std::runtime_error(fmt::format("a new lab cannot be called \"{}\": {} has that {}",
                                           selector, lab, same_topic ? "topic" : "number"));
    }
  }
  if (!lab_defining(course, topic).empty()) {
    throw std::runtime_error(fmt::format(
        "a new lab cannot be called \"{}\": {} selects an exercise already", selector, topic));
  }
  return selector;
}

void require_free_name(const Course& course, const std::string& lab, const std::string& name) {
  if (const std::string objection = objection_to(course, lab, name); !objection.empty()) {
    throw std::runtime_error(
        fmt::format("an exercise cannot be called \"{}\": {}", name, objection));
  }
}

}  // namespace gpulab
