#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/intake/layout.hpp"

namespace gpulab {
namespace {

ClassWalk walk_of(const os::Path& input, const os::Path& output) {
  if (std::filesystem::is_directory(input)) {
    return [=](const EntryVisitor& visit) { walk_folder(input, output, visit); };
  }
  if (!std::filesystem::is_regular_file(input)) {
    throw std::runtime_error(fmt::format(
        "{} {}\nGive the zip that you downloaded, or a folder that has a folder for each student.",
        input.string(), std::filesystem::exists(input) ? "is not a file" : "does not exist"));
  }
  return [=](const EntryVisitor& visit) {
    const os::Descriptor file(open(input.c_str(), O_RDONLY | O_CLOEXEC),
                              "cannot read " + input.string());
    try {
      walk_archive(file.number(), input.string(), PackedBy::instructor, visit);
    } catch (const Refused& refusal) {
      throw std::runtime_error(
          printable(refusal.what()) +
          "\nDownload it again, or give a folder that has a folder for each student.");
    }
  };
}

/// Hands each entry of the input to its student.
class ClassSorter {
 public:
  ClassSorter(const Search& search, const ClassLayout& layout) : layout_(layout) {
    for (const auto& [file, name] : layout.owners) {
      Student& student =
          students_.try_emplace(name.owner, Student{Gathering(search), {}}).first->second;
      student.names.push_back(name);
      if (!name.uploaded) {
        student.files.note_typed_text();
      }
    }
  }

  bool add(const Entry& entry) {
    const std::vector<std::string>& parts = entry.path.parts;
    const auto top =
        std::mismatch(parts.begin(), parts.end(), layout_.wrapper.begin(), layout_.wrapper.end());
    if (top.first == parts.end()) {
      return true;
    }
    const auto owner = layout_.owners.find(*top.first);
    if (top.second != layout_.wrapper.end() || owner == layout_.owners.end()) {
      strays_.insert(join({parts.begin(), entry.path.escapes ? parts.end() : top.first + 1}, "/"));
      return false;
    }
    const LmsName& name = owner->second;
    std::vector<std::string> within(top.first + 1, parts.end());
    if (!name.file.empty()) {
      within.insert(within.begin(), name.file);
    }
    return students_.at(name.owner).files.add(entry, within);
  }

  [[nodiscard]] Intake finish() const {
    Intake intake{.submissions = submissions(), .remarks = {}, .layout = layout_.description};
    for (const Submission& submission : intake.submissions) {
      for (const std::string& doubt : submission.doubts) {
        intake.remarks.push_back(submission.id + ": " + doubt);
      }
    }
    for (const std::string& stray : strays_) {
      const std::string name = os::Path(stray).filename();
      const bool expected = (is_clutter(name) && archive_stem(name).empty()) || name == "README.md";
      (expected ? intake.ignored : intake.remarks).push_back(stray + " is in no student's folder");
    }
    return intake;
  }

 private:
  struct Student {
    Gathering files;
    std::vector<LmsName> names;
  };

  [[nodiscard]] std::vector<Submission> submissions() const {
    std::vector<Submission> all;
    std::vector<std::string> wanted_ids;
    std::map<std::string, int> bearers;
    for (const auto& [key, student] : students_) {
      const LmsName& name = student.names.front();
      wanted_ids.push_back(name.number.empty() ? name.student : name.number);
      ++bearers[folded_case(wanted_ids.back())];
      Submission& submission = all.emplace_back();
      submission.name = name.student;
      submission.origins = student.names;
      if (std::ranges::any_of(student.names, [](const LmsName& each) { return each.late; })) {
        submission.doubts.push_back(name.lms->name +
                                    " says that it came late; nothing was taken off");
      }
      student.files.finish(submission);
    }
    const std::vector<std::string> ids = unique_ids(wanted_ids);
    for (std::size_t index = 0; index < all.size(); ++index) {
      all[index].id = ids[index];
      if (bearers[folded_case(wanted_ids[index])] > 1) {
        all[index].doubts.push_back("another submission is also from " + wanted_ids[index]);
      }
    }
    std::sort(all.begin(), all.end(),
              [](const Submission& left, const Submission& right) { return left.id < right.id; });
    return all;
  }

  const ClassLayout& layout_;
  std::map<std::string, Student> students_;
  std::set<std::string> strays_;
};

}  // namespace

Intake read_class(const Course& course, const Selection& selection, const os::Path& input,
                  const os::Path& output) {
  const ClassWalk walk = walk_of(input, output);
  const Search search(course, selection);
  const ClassLayout layout = detect_layout(search, walk);
  if (layout.owners.empty()) {
    throw std::runtime_error(
        fmt::format("{} has no student's folder in it\nPut each student's files in a folder or an "
                    "archive of their own.",
                    input.string()));
  }
  ClassSorter sorter(search, layout);
  walk([&](const Entry& entry) { return sorter.add(entry); });
  return sorter.finish();
}

}  // namespace gpulab
