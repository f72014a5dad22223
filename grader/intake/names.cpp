#include "grader/intake/names.hpp"

#include <algorithm>
#include <set>

#include "base/text/decode.hpp"
#include "base/text/text.hpp"
#include "base/text/unicode.hpp"

namespace gpulab {
namespace {

bool take_ending(std::string& text, std::string_view ending) {
  const bool found = text.size() > ending.size() && text.ends_with(ending);
  text.resize(text.size() - (found ? ending.size() : 0));
  return found;
}

bool is_uuid(std::string_view text) {
  return text.size() == 36 && text[8] == '-' && std::count(text.begin(), text.end(), '-') == 4 &&
         text.find_first_not_of("0123456789abcdef-") == std::string_view::npos;
}

/// Takes off one of "(1)", "-1", " 2", "-UUID", " copy" and " - copy".
bool take_copy_mark(std::string& stem) {
  const std::string_view text = stem;
  const std::size_t bracket = text.rfind('(');
  const std::size_t gap = text.find_last_of("- ");
  std::size_t start = 0;
  if (text.size() > 37 && text[text.size() - 37] == '-' && is_uuid(text.substr(text.size() - 36))) {
    start = text.size() - 37;
  } else if (text.ends_with(')') && bracket != std::string_view::npos &&
             is_digits(text.substr(bracket + 1, text.size() - bracket - 2))) {
    start = bracket;
  } else if (gap != std::string_view::npos &&
             (is_digits(text.substr(gap + 1)) || text.substr(gap + 1) == "copy")) {
    start = gap;
  }
  if (start == 0) {
    return false;
  }
  stem.resize(text.substr(0, start).find_last_not_of("- ") + 1);
  return true;
}

std::string without_copy_marks(std::string stem) {
  while (take_copy_mark(stem)) {
  }
  return stem;
}

std::string safe_id(const std::string& name) {
  // With a suffix, an ending and a draft's number it must fit in 255 bytes.
  constexpr std::size_t most_characters = 48;
  std::string id(trim(shorten(trim(printable(name)), most_characters)));
  std::replace_if(
      id.begin(), id.end(),
      [](char letter) { return contains("/\\:*?\"<>|\n", std::string_view(&letter, 1)); }, '_');
  return id.empty() || id.front() == '.' || id.front() == '-' ? "_" + id : id;
}

}  // namespace

EntryPath parse_entry_path(std::string_view bytes, const std::string& encoding) {
  std::string text = printable(is_utf8(bytes) ? std::string(bytes) : to_utf8(bytes, encoding, 1));
  std::replace(text.begin(), text.end(), '\n', '?');
  std::replace(text.begin(), text.end(), '\\', '/');
  EntryPath path;
  path.is_utf8 = is_utf8(bytes);
  if (text.starts_with('/') || text.find(":/") == 1) {
    path.parts.emplace_back("..");
  }
  for (std::string& part : split_lines(replace_all(text, "/", "\n"))) {
    if (!part.empty() && part != ".") {
      path.parts.push_back(std::move(part));
    }
  }
  path.escapes = std::find(path.parts.begin(), path.parts.end(), "..") != path.parts.end();
  return path;
}

bool is_clutter(std::string_view name) { return name.starts_with('.') || name == "__MACOSX"; }

std::string original_name(std::string_view name) {
  std::string rest = lower_case(std::string(name));
  take_ending(rest, ".txt");
  rest = without_copy_marks(rest);
  const std::size_t dot = rest.rfind('.');
  if (dot == std::string::npos) {
    return rest;
  }
  const std::string ending = rest.substr(dot);
  std::string stem = without_copy_marks(rest.substr(0, dot));
  take_ending(stem, ending);
  return without_copy_marks(stem) + ending;
}

std::string archive_stem(std::string_view name) {
  std::string stem = lower_case(std::string(name));
  for (const char* ending : {".zip", ".tar", ".tgz", ".tbz2", ".txz", ".7z", ".rar"}) {
    if (take_ending(stem, ending)) {
      return std::string(name.substr(0, stem.size()));
    }
  }
  for (const char* ending : {".gz", ".bz2", ".xz", ".zst"}) {
    if (take_ending(stem, ending)) {
      stem = without_copy_marks(stem);
      return take_ending(stem, ".tar") ? std::string(name.substr(0, stem.size())) : "";
    }
  }
  return {};
}

std::vector<std::string> unique_ids(const std::vector<std::string>& names) {
  std::vector<std::string> ids;
  std::set<std::string> taken;
  std::vector<std::size_t> repeated;
  for (const std::string& name : names) {
    ids.push_back(safe_id(name));
    if (!taken.insert(folded_case(ids.back())).second) {
      repeated.push_back(ids.size() - 1);
    }
  }
  for (const std::size_t index : repeated) {
    const std::string wanted = ids[index];
    for (int number = 2; !taken.insert(folded_case(ids[index])).second; ++number) {
      ids[index] = wanted + "~" + std::to_string(number);
    }
  }
  return ids;
}

}  // namespace gpulab
