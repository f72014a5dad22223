#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/decode.hpp"
#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/intake/git_clone.hpp"
#include "grader/intake/layout.hpp"

namespace gpulab {
namespace {

ClassWalk walk_of(const os::Path& input, const os::Path& output, const std::string& encoding) {
  if (std::filesystem::is_directory(input)) {
    return [=](const EntryVisitor& visit) { walk_folder(input, output, visit, encoding); };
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
      walk_archive(file.number(), input.string(), PackedBy::instructor, visit, encoding);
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
  ClassSorter(const Search& search, const ClassLayout& layout, const ClassFacts& facts,
              os::Path top)
      : search_(search),
        layout_(layout),
        facts_(facts),
        top_(std::move(top)),
        prefix_(shared_prefix(layout, facts)) {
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
    return students_.at(name.owner).files.add(entry, within, name.upload_number);
  }

  [[nodiscard]] Intake finish() const {
    Intake intake{.submissions = submissions(), .remarks = {}, .layout = layout_.description};
    intake.remark_on_doubts();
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
      if (name.lms == nullptr) {
        const bool has_prefix = name.student.starts_with(prefix_);
        submission.codes = {folded_case(name.student),
                            folded_case(name.student.substr(has_prefix ? prefix_.size() : 0))};
      }
      if (name.lms == nullptr && facts_.last_moment && is_git_clone(top_ / name.owner)) {
        gather_from_clone(search_, top_ / name.owner, facts_.last_moment(submission.codes),
                          submission);
      } else {
        student.files.finish(submission);
      }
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

  const Search& search_;
  const ClassLayout& layout_;
  const ClassFacts& facts_;
  /// Where the students' folders are, if the input is a folder.
  os::Path top_;
  std::string prefix_;
  std::map<std::string, Student> students_;
  std::set<std::string> strays_;
};

}  // namespace

Intake read_class(const Course& course, const Selection& selection, const os::Path& input,
                  const os::Path& output, const ClassFacts& facts) {
  const std::string encoding =
      facts.name_encoding.empty() ? usual_name_encoding : facts.name_encoding;
  // It throws for an encoding that is not known.
  to_utf8("", encoding, 1);
  const ClassWalk walk = walk_of(input, output, encoding);
  const Search search(course, selection);
  const ClassLayout layout = detect_layout(search, walk, facts);
  if (layout.owners.empty()) {
    throw std::runtime_error(
        fmt::format("{} has no student's folder in it\nPut each student's files in a folder or an "
                    "archive of their own.",
                    input.string()));
  }
  const os::Path top = input / join(layout.wrapper, "/");
  ClassSorter sorter(search, layout, facts, top);
  bool all_are_utf8 = true;
  walk([&](const Entry& entry) {
    all_are_utf8 = all_are_utf8 && entry.path.is_utf8;
    return sorter.add(entry);
  });
  Intake intake = sorter.finish();
  intake.guessed_encoding = all_are_utf8 ? "" : encoding;
  for (const os::Path& folder : os::list_folder(top)) {
    if (is_output_folder(folder) && (output.empty() || !os::lies_within(folder, output))) {
      intake.ignored.push_back(folder.filename().string() + " is the output of an earlier run");
    }
  }
  return intake;
}

bool Submission::is_called(std::string_view name_or_code) const {
  const std::string code = folded_case(name_or_code);
  return folded_case(id) == code || std::ranges::count(codes, code) > 0;
}

}  // namespace gpulab
