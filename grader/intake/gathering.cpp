#include "grader/intake/gathering.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/decode.hpp"
#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/intake/limits.hpp"

namespace gpulab {
namespace {

/// The kit's own C++, which a whole working tree brings along. An exercise's definition has the
/// very name of a host exercise's answer.
bool is_harness_file(const std::vector<std::string>& parts) {
  return !original_name(parts.back()).ends_with(".cl") &&
         std::any_of(parts.begin(), parts.end() - 1, [](const std::string& folder) {
           return folder == "definition" || folder == "common" || folder == "grader";
         });
}

std::string shown_path(const Entry& entry, const std::vector<std::string>& parts) {
  constexpr std::size_t most_characters = 200;
  return shorten(join(parts.empty() ? entry.path.parts : parts, "/"), most_characters);
}

/// The kit's solutions are public, and a copy of the whole kit brings them along.
bool lies_in_solutions(const std::vector<std::string>& parts) {
  return std::any_of(parts.begin(), parts.end() - 1,
                     [](const std::string& folder) { return lower_case(folder) == "solutions"; });
}

/// A byte more than an answer may have, at most.
std::string source_bytes(const Entry& entry, const std::vector<std::string>& parts) {
  std::string bytes;
  entry.read(shown_path(entry, parts), [&](std::string_view piece) {
    bytes += piece.substr(0, most_source_bytes + 1 - bytes.size());
    return bytes.size() <= most_source_bytes;
  });
  return bytes;
}

/// Whether the code has "void NAME(" for the exercise's first kernel or function.
bool defines_the_kernel(const std::vector<Token>& tokens, const Exercise& exercise) {
  const std::string& signature = exercise.kernels.front();
  const std::string start = signature.substr(0, signature.find('('));
  const std::string name = start.substr(start.find_last_of(" \n") + 1);
  for (std::size_t index = 1; index + 1 < tokens.size(); ++index) {
    if (tokens[index].text == name && tokens[index + 1].text == "(" &&
        start.substr(0, start.size() - name.size() - 1).ends_with(tokens[index - 1].text)) {
      return true;
    }
  }
  return false;
}

}  // namespace

Search::Search(const Course& searched, const Selection& selected)
    : course(searched), selection(selected) {
  for (const Exercise& exercise : course.exercises()) {
    exercises[course.stub_path(exercise).filename()] = &exercise;
  }
}

void FileTally::add(const std::string& path) {
  constexpr std::size_t most_named = 10;
  if (++count <= most_named) {
    first.push_back(path);
  }
}

std::string FileTally::in_words() const {
  std::vector<std::string> words = first;
  if (count > first.size()) {
    words.push_back(fmt::format("{} more", count - first.size()));
  }
  return join_in_words(words);
}

bool Gathering::add(const Entry& entry, const std::vector<std::string>& parts,
                    std::uint64_t upload_number) {
  upload_number_ = upload_number;
  try {
    return trouble_.empty() && take(entry, parts, 0);
  } catch (const Refused& refusal) {
    trouble_ = refusal.what();
  } catch (const std::system_error& error) {
    trouble_ = error.what();
  }
  return false;
}

bool Gathering::take(const Entry& entry, const std::vector<std::string>& parts, int nesting) {
  const std::string shown = shown_path(entry, parts);
  if (++entries_ > intake_limits::entries) {
    throw Refused(fmt::format("there are more than {} files", intake_limits::entries));
  }
  count_unpacked(entry.size);
  if (entry.path.escapes) {
    throw Refused(shown + " leads out of its folder");
  }
  if (std::ranges::any_of(parts, is_clutter)) {
    if (entry.kind != Entry::Kind::folder || !entry.in_archive) {
      clutter_.add(shown);
    }
    return false;
  }
  if (!entry.fault.empty()) {
    throw Refused(shown + " " + entry.fault);
  }
  if (entry.kind == Entry::Kind::link) {
    // It could lead to a solution, or to another student's work.
    if (entry.in_archive || parts.empty() || exercise_of(parts) != nullptr ||
        !archive_stem(parts.back()).empty()) {
      throw Refused(shown + " is a link, not a plain file");
    }
    links_.add(shown);
  } else if (entry.kind == Entry::Kind::file) {
    take_file(entry, parts, nesting);
  }
  return true;
}

void Gathering::take_file(const Entry& entry, const std::vector<std::string>& parts, int nesting) {
  if (parts.empty() || !archive_stem(parts.back()).empty()) {
    try {
      take_archive(entry, parts, parts.empty() ? nesting : nesting + 1);
    } catch (const UnreadFormat& refusal) {
      unread_archive_ = refusal.what();
    }
    return;
  }
  const Selection& selection = search_.selection;
  const Exercise* exercise = exercise_of(parts);
  const std::string name = original_name(parts.back());
  const std::string ending = os::Path(name).extension();
  const bool may_be_own = !is_harness_file(parts) && !lies_in_build_folder(parts);
  const bool like_an_answer =
      may_be_own && std::ranges::any_of(selection, [&](const Exercise* selected) {
        return name.starts_with(selected->name) || selected->form.extension == ending;
      });
  const bool may_be_code =
      may_be_own &&
      (like_an_answer || (!ending.empty() && contains(".c .cl .cpp .ocl ", ending + " ")) ||
       lower_case(parts.back()).ends_with(".txt"));
  if (lies_in_solutions(parts)) {
    (exercise != nullptr || like_an_answer ? solutions_ : others_).add(shown_path(entry, parts));
  } else if (std::find(selection.begin(), selection.end(), exercise) != selection.end()) {
    take_candidate(source_bytes(entry, parts), parts, *exercise, false);
  } else if (exercise != nullptr) {
    not_selected_.add(shown_path(entry, parts));
  } else if (!may_be_code || !take_by_content(entry, parts)) {
    (like_an_answer ? misnamed_ : others_).add(shown_path(entry, parts));
  }
}

bool Gathering::take_by_content(const Entry& entry, const std::vector<std::string>& parts) {
  if (++searched_files_ > intake_limits::searched_files) {
    return false;
  }
  const std::string bytes = source_bytes(entry, parts);
  const std::vector<Token> tokens = tokenize(decode_text(bytes));
  bool found = false;
  for (const Exercise* exercise : search_.selection) {
    // Other files must not bring a student over a limit.
    if (defines_the_kernel(tokens, *exercise) && answer_bytes_ < intake_limits::answer_bytes / 2 &&
        candidates_[exercise->name].size() < intake_limits::files_for_an_answer / 2) {
      take_candidate(bytes, parts, *exercise, true);
      found = true;
    }
  }
  return found;
}

void Gathering::take_archive(const Entry& entry, const std::vector<std::string>& parts,
                             int nesting) {
  const std::string shown = shown_path(entry, parts);
  if (nesting > intake_limits::nesting) {
    throw Refused(
        fmt::format("{} is nested more than {} archives deep", shown, intake_limits::nesting));
  }
  const auto require_small = [&](std::uint64_t bytes) {
    if (bytes > intake_limits::archive_bytes) {
      throw Refused(shown + " is larger than 256 MiB");
    }
  };
  require_small(entry.size);
  Spool copy;
  entry.read(shown, [&](std::string_view piece) {
    require_small(copy.size() + piece.size());
    copy.append(piece);
    return true;
  });
  // What it claimed to be has been counted.
  count_unpacked(copy.size() - std::min(copy.size(), entry.size));
  walk_archive(copy.descriptor(), shown, PackedBy::student, [&](const Entry& inner) {
    std::vector<std::string> whole = parts;
    whole.insert(whole.end(), inner.path.parts.begin(), inner.path.parts.end());
    if (inner.path.parts.empty()) {
      whole.emplace_back(".");
    }
    return take(inner, whole, nesting);
  });
}

void Gathering::take_candidate(const std::string& bytes, const std::vector<std::string>& parts,
                               const Exercise& exercise, bool is_misnamed) {
  std::vector<Candidate>& known = candidates_[exercise.name];
  if (known.size() == intake_limits::files_for_an_answer) {
    throw Refused(
        fmt::format("more than {} files are named after {}", known.size(), exercise.name));
  }
  answer_bytes_ += bytes.size();
  if (answer_bytes_ > intake_limits::answer_bytes) {
    throw Refused("the answers are larger than 32 MiB in all");
  }
  const std::uint64_t start = search_.spool->size();
  search_.spool->append(bytes);
  known.push_back(
      {parts,
       [spool = search_.spool, start, size = bytes.size()] { return spool->read(start, size); },
       upload_number_, is_misnamed});
}

void Gathering::count_unpacked(std::uint64_t bytes) {
  if (bytes > intake_limits::unpacked_bytes - unpacked_bytes_) {
    throw Refused("the files unpack to more than 1 GiB");
  }
  unpacked_bytes_ += bytes;
}

const Exercise* Gathering::exercise_of(const std::vector<std::string>& parts) const {
  const auto found = search_.exercises.find(original_name(parts.back()));
  return found == search_.exercises.end() || is_harness_file(parts) ? nullptr : found->second;
}

void Gathering::finish(Submission& submission) const {
  if (!trouble_.empty() || (typed_text_ && candidates_.empty())) {
    submission.trouble = "the submission was refused: " +
                         (trouble_.empty() ? "it is text or a link, not a file" : trouble_);
    return;
  }
  for (const Exercise* exercise : search_.selection) {
    const auto found = candidates_.find(exercise->name);
    choose_answer(search_.course, *exercise,
                  found == candidates_.end() ? std::vector<Candidate>{} : found->second,
                  submission);
  }
  if (!unread_archive_.empty() && !std::ranges::all_of(submission.answers, [](const auto& answer) {
        return answer.second.is_started;
      })) {
    submission.answers.clear();
    submission.trouble = "the submission was refused: " + unread_archive_;
    return;
  }
  tell_of_other_files(submission);
}

void Gathering::tell_of_other_files(Submission& submission) const {
  const auto tell = [](std::vector<std::string>& lines, const FileTally& tally, const char* one,
                       const char* several) {
    if (tally.count > 0) {
      lines.push_back(tally.in_words() + (tally.count == 1 ? one : several));
    }
  };
  std::vector<std::string>& notes = submission.notes;
  tell(notes, misnamed_, " is named after no exercise", " are named after no exercise");
  tell(notes, solutions_, " lies under solutions/, and is no answer",
       " lie under solutions/, and are no answers");
  if (!unread_archive_.empty()) {
    notes.push_back(unread_archive_);
  }
  submission.doubts.insert(submission.doubts.end(), notes.begin(), notes.end());
  tell(submission.doubts, links_, " is a link, and was not followed",
       " are links, and were not followed");
  tell(submission.account, not_selected_, ": for another exercise", ": for other exercises");
  tell(submission.account, others_, ": not an exercise's file", ": not exercises' files");
  tell(submission.account, clutter_, ": hidden", ": hidden");
  if (candidates_.empty()) {
    submission.doubts.emplace_back("no answer was found");
  }
}

}  // namespace gpulab
