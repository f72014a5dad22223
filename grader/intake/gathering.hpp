#pragma once

#include <memory>

#include "grader/intake/choice.hpp"
#include "grader/intake/entries.hpp"
#include "grader/intake/spool.hpp"

namespace gpulab {

/// What the students of a class are searched for, and where it is kept.
struct Search {
  Search(const Course& searched, const Selection& selected);

  const Course& course;
  const Selection& selection;
  /// Every exercise of the course, by the name of its file.
  std::map<std::string, const Exercise*> exercises;
  std::shared_ptr<Spool> spool = std::make_shared<Spool>();
};

/// The files that need no line of their own in the account.
struct FileTally {
  std::uint64_t count = 0;
  std::vector<std::string> first;

  void add(const std::string& path);
  [[nodiscard]] std::string in_words() const;
};

/// Gathers one student's files, in whatever order they come. A refusal ends that student alone.
class Gathering {
 public:
  explicit Gathering(const Search& search) : search_(search) {}

  /// `parts` is the path within the submission. A file with none is the archive that holds it all.
  /// Says whether a folder's content is wanted.
  bool add(const Entry& entry, const std::vector<std::string>& parts,
           std::uint64_t upload_number = 0);
  /// The student typed text or a link into the service.
  void note_typed_text() { typed_text_ = true; }

  /// Fills in the answers or the trouble, the doubts and the account.
  void finish(Submission& submission) const;

 private:
  bool take(const Entry& entry, const std::vector<std::string>& parts, int nesting);
  void take_file(const Entry& entry, const std::vector<std::string>& parts, int nesting);
  void take_archive(const Entry& entry, const std::vector<std::string>& parts, int nesting);
  /// Returns whether it has the kernel of an exercise.
  bool take_by_content(const Entry& entry, const std::vector<std::string>& parts);
  void take_candidate(const std::string& bytes, const std::vector<std::string>& parts,
                      const Exercise& exercise, bool is_misnamed);
  void tell_of_other_files(Submission& submission) const;
  void count_unpacked(std::uint64_t bytes);
  [[nodiscard]] const Exercise* exercise_of(const std::vector<std::string>& parts) const;

  const Search& search_;
  std::map<std::string, std::vector<Candidate>> candidates_;
  FileTally misnamed_;
  FileTally solutions_;
  FileTally links_;
  FileTally not_selected_;
  FileTally others_;
  FileTally clutter_;
  std::uint64_t entries_ = 0;
  std::uint64_t unpacked_bytes_ = 0;
  std::uint64_t answer_bytes_ = 0;
  std::uint64_t searched_files_ = 0;
  /// Of the upload that is being added.
  std::uint64_t upload_number_ = 0;
  /// Why an archive among the files was not opened, if so.
  std::string unread_archive_;
  bool typed_text_ = false;
  std::string trouble_;
};

}  // namespace gpulab
