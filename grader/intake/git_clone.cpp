#include "grader/intake/git_clone.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/os/process.hpp"
#include "base/text/text.hpp"
#include "grader/intake/limits.hpp"

namespace gpulab {
namespace {

struct Commit {
  std::string id;
  Instant time;
};

/// A student may have written the clone's settings. So only commands run that start no other
/// program, and they may fetch nothing.
class Clone {
 public:
  explicit Clone(const os::Path& folder) : store_(folder / ".git") {
    if (std::filesystem::exists(store_ / "objects/info/alternates") ||
        std::filesystem::exists(store_ / "commondir") ||
        std::filesystem::is_symlink(store_ / "objects")) {
      throw Refused("the git clone takes files from another one");
    }
  }

  /// The newest first, along the branch itself.
  [[nodiscard]] std::vector<Commit> commits() const {
    std::istringstream lines(
        git({"rev-list", "--first-parent", "--timestamp", "--ignore-missing", "HEAD", "--"}));
    std::vector<Commit> commits;
    std::int64_t seconds = 0;
    for (std::string id; lines >> seconds >> id;) {
      commits.push_back({id, Instant(std::chrono::seconds(seconds))});
    }
    return commits;
  }

  void gather(const Commit& commit, Gathering& files) const {
    std::istringstream records(git({"ls-tree", "-r", "-l", "-z", commit.id}));
    for (std::string mode, kind, id, size, path; records >> mode >> kind >> id >> size &&
                                                 records.ignore() &&
                                                 std::getline(records, path, '\0');) {
      if (kind != "blob") {
        continue;
      }
      const Entry entry{.path = parse_entry_path(path),
                        .kind = mode == "120000" ? Entry::Kind::link : Entry::Kind::file,
                        .size = is_digits(size) ? std::stoull(size) : 0,
                        .read = [&](const std::string& /*shown_as*/, const ByteSink& sink) {
                          sink(git({"cat-file", "blob", id}));
                        }};
      files.add(entry, entry.path.parts);
    }
  }

 private:
  [[nodiscard]] std::string git(std::vector<std::string> words) const {
    words.insert(words.begin(), {"git", "--no-replace-objects", "--git-dir", store_});
    const os::ProcessResult result = os::run_process(
        {.command = words,
         .environment = {{"GIT_ALLOW_PROTOCOL", "none"}, {"GIT_NO_LAZY_FETCH", "1"}},
         .limits = {.kept_bytes = intake_limits::archive_bytes}});
    if (result.ending != os::Ending::exited || result.code != 0) {
      throw Refused("git cannot read the clone: " +
                    result.errors.substr(0, result.errors.find('\n')));
    }
    return result.output;
  }

  os::Path store_;
};

Submission from_commit(const Search& search, const Clone& clone, const Commit& commit,
                       Submission submission) {
  Gathering files(search);
  clone.gather(commit, files);
  submission.account.push_back("graded at the commit " + commit.id);
  submission.committed_at = commit.time;
  files.finish(submission);
  return submission;
}

}  // namespace

bool is_git_clone(const os::Path& folder) {
  std::error_code ignored;
  return std::filesystem::is_directory(std::filesystem::symlink_status(folder / ".git", ignored));
}

void gather_from_clone(const Search& search, const os::Path& folder, Instant last_moment,
                       Submission& submission) {
  try {
    const Clone clone(folder);
    const std::vector<Commit> commits = clone.commits();
    if (commits.empty()) {
      return Gathering(search).finish(submission);
    }
    const auto in_time = std::ranges::find_if(
        commits, [&](const Commit& commit) { return commit.time <= last_moment; });
    if (in_time != commits.end() && in_time != commits.begin()) {
      Submission early = from_commit(search, clone, *in_time, submission);
      if (!early.trouble.empty() || std::ranges::any_of(early.answers, [](const auto& answer) {
            return answer.second.is_started;
          })) {
        early.notes.push_back(
            fmt::format("the last commit before the deadline was graded, and not the {} after it",
                        count_of(static_cast<std::uint64_t>(in_time - commits.begin()), "commit")));
        early.doubts.push_back(early.notes.back());
        submission = std::move(early);
        return;
      }
    }
    submission = from_commit(search, clone, commits.front(), submission);
  } catch (const std::runtime_error& error) {
    submission.trouble = std::string("the submission was refused: ") + error.what();
  }
}

}  // namespace gpulab
