#include "grader/deploy/handout/lab_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "base/text/text.hpp"
#include "report/terms.hpp"

namespace gpulab {
namespace {

constexpr std::size_t page_width = 100;

struct Stretch {
  std::size_t start = 0;
  std::size_t length = 0;
};

/// Lines may be broken anywhere.
std::optional<Stretch> find_passage(const std::string& text, std::string passage) {
  const auto is_space = [](unsigned char character) { return std::isspace(character) != 0; };
  std::erase_if(passage, is_space);
  std::string packed;
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < text.size(); ++place) {
    if (!is_space(static_cast<unsigned char>(text[place]))) {
      packed += text[place];
      places.push_back(place);
    }
  }
  const std::size_t first = packed.find(passage);
  if (first == std::string::npos || passage.empty()) {
    return std::nullopt;
  }
  return Stretch{places[first], places[first + passage.size() - 1] + 1 - places[first]};
}

bool has_word(std::string text, const std::string& word) {
  std::ranges::replace_if(
      text,
      [](unsigned char character) { return std::isalnum(character) == 0 && character != '_'; },
      ' ');
  return contains(" " + text + " ", " " + word + " ");
}

std::string without_folded_text(std::string text) {
  constexpr std::string_view close = "</details>";
  for (std::size_t start = text.find("<details"); start != std::string::npos;
       start = text.find("<details")) {
    const std::size_t end = text.find(close, start);
    text.erase(start, end == std::string::npos ? end : end + close.size() - start);
  }
  return text;
}

std::vector<std::string> headings_listed_in(const os::Path& list) {
  std::vector<std::string> headings;
  for (const std::string& line :
       split_lines(std::filesystem::exists(list) ? os::read_file(list) : "")) {
    if (!trim(line).empty() && !line.starts_with("//")) {
      headings.emplace_back(trim(line));
    }
  }
  return headings;
}

}  // namespace

os::Path exam_list_beside(const os::Path& page) {
  return page.parent_path() / "definition/exam.txt";
}

LabPage::LabPage(const Course& course, const Exercise& exercise)
    : path_(course.handout_path(exercise)), sections_(1) {
  bool fenced = false;
  for (const std::string& line : split_lines(os::read_file(path_))) {
    fenced = fenced != trim(line).starts_with("```");
    const std::size_t level = line.find_first_not_of('#');
    if (!fenced && level > 0 && level != std::string::npos && line[level] == ' ') {
      sections_.push_back({level, std::string(trim(line.substr(level))), {}});
    }
    sections_.back().text += line + "\n";
  }
  for (const Exercise& other : course.exercises()) {
    if (other.lab == exercise.lab && other.fault.empty()) {
      exercises_.push_back(&other);
      find_text_of(other);
    }
  }
}

std::size_t LabPage::end_of(std::size_t start) const {
  std::size_t end = start + 1;
  while (end < sections_.size() && sections_[end].level > sections_[start].level) {
    ++end;
  }
  return end;
}

/// It starts at the heading that names the exercise and has its signature below it. Without such a
/// heading it is the section with the signature.
void LabPage::find_text_of(const Exercise& exercise) {
  const auto has_signature = [&](const Section& section) {
    return find_passage(section.text, exercise.kernels.front()).has_value();
  };
  for (std::size_t start = 0; start < sections_.size(); ++start) {
    const auto first = sections_.begin() + std::ptrdiff_t(start);
    const auto last = sections_.begin() + std::ptrdiff_t(end_of(start));
    if (first->level > 1 && has_word(first->heading, exercise.name) &&
        std::any_of(first, last, has_signature)) {
      // Another exercise may have its heading below this one, or above it.
      const Exercise* outer = first->exercise;
      for (auto section = first; section != last; ++section) {
        section->exercise = section->exercise == outer ? &exercise : section->exercise;
      }
      return;
    }
  }
  if (const auto found = std::ranges::find_if(sections_, has_signature);
      found != sections_.end() && found->exercise == nullptr) {
    found->exercise = &exercise;
  }
}

void LabPage::state_points(const Scheme& scheme, const Selection& handed_out) {
  for (const Exercise* exercise : exercises_) {
    const std::string kits = terms_of(*exercise);
    const std::string courses = terms_of(*exercise, scheme);
    bool is_stated = kits == courses;
    for (Section& section : sections_) {
      if (section.exercise != exercise || kits == courses) {
        continue;
      }
      if (const std::optional<Stretch> old = find_passage(section.text, kits)) {
        section.text.replace(old->start, old->length, join(wrap(courses, page_width), "\n"));
        is_stated = true;
      }
    }
    if (!is_stated && std::ranges::count(handed_out, exercise) > 0) {
      throw std::runtime_error(fmt::format(
          "the course's points for {} cannot be put in {}\nBelow a heading with the exercise's "
          "name, that page must have its signature and this text: {}",
          exercise->name, os::display_path(path_), kits));
    }
  }
}

void LabPage::cut_down_to(const Selection& chosen) {
  for (const Exercise* exercise : exercises_) {
    if (std::ranges::count(chosen, exercise) > 0 &&
        std::ranges::count(sections_, exercise, &Section::exercise) == 0) {
      throw std::runtime_error(fmt::format(
          "{} has no section for {}\nIt needs a heading with the exercise's name, and its "
          "signature below it.",
          os::display_path(path_), exercise->name));
    }
  }
  const std::vector<std::string> shared = headings_listed_in(exam_list_beside(path_));
  for (const std::string& heading : shared) {
    if (std::ranges::count(sections_, heading, &Section::heading) == 0) {
      throw std::runtime_error(fmt::format("{} lists \"{}\", and {} has no such heading",
                                           os::display_path(exam_list_beside(path_)), heading,
                                           os::display_path(path_)));
    }
  }
  for (Section& section : sections_) {
    const bool stays = section.exercise == nullptr
                           ? std::ranges::count(shared, section.heading) > 0
                           : std::ranges::count(chosen, section.exercise) > 0;
    section.text = stays                ? without_folded_text(section.text)
                   : section.level == 1 ? "# " + section.heading + "\n\n"
                                        : "";
  }
}

std::string LabPage::text() const {
  std::string whole;
  for (const Section& section : sections_) {
    whole += section.text;
  }
  return whole;
}

}  // namespace gpulab
