#include "grader/publish/output_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "base/text/text.hpp"
#include "exercise/random.hpp"
#include "grader/lms/lms.hpp"

namespace gpulab {

namespace {

namespace fs = std::filesystem;

/// The fingerprint of each export as it was written. A folder of the first release has none.
constexpr const char* export_list = ".exports";
constexpr const char* draft_name = ".draft";
/// A whole draft gets this name. It has a list of the earlier files that must go first.
constexpr const char* ready_name = ".ready";
constexpr const char* moves_name = ".moves";

std::vector<std::string> export_names() {
  std::vector<std::string> names{"grades.csv", "results.json", "intake.txt", "report.html"};
  for (const Lms& lms : lms_services) {
    names.insert(names.end(), {lms.filled_sheet, lms.feedback_zip});
  }
  return names;
}

std::set<std::string> files_below(const os::Path& top, const std::string& folder = ".") {
  std::set<std::string> files;
  if (fs::is_directory(top / folder)) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top / folder)) {
      if (!entry.is_directory()) {
        files.insert(entry.path().lexically_normal().lexically_relative(top.lexically_normal()));
      }
    }
  }
  return files;
}

/// In pieces, since a report can be large.
std::uint64_t file_fingerprint(const os::Path& path) {
  const os::Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC),
                            "cannot read " + path.string());
  std::uint64_t print = 0;
  for (std::string piece;
       !(piece = os::read_up_to(file.number(), std::size_t{1} << 20U)).empty();) {
    print = fingerprint(std::to_string(print) + piece);
  }
  return print;
}

/// Each earlier export, and whether it is still as it was written.
std::map<std::string, bool> earlier_exports(const os::Path& folder) {
  std::map<std::string, bool> exports;
  if (fs::exists(folder / export_list)) {
    std::istringstream lines(os::read_file(folder / export_list));
    std::uint64_t print = 0;
    for (std::string name; lines >> print && lines.ignore() && std::getline(lines, name);) {
      if (fs::is_regular_file(folder / name) && os::lies_within(folder / name, folder)) {
        exports[name] = file_fingerprint(folder / name) == print;
      }
    }
  } else if (fs::exists(folder / "results.json")) {
    std::set<std::string> names = files_below(folder, "similarity");
    const std::string table =
        fs::is_regular_file(folder / "grades.csv") ? os::read_file(folder / "grades.csv") : "";
    for (const CsvRow& row : parse_csv(table, ',')) {
      names.insert("feedback/" + row.cells.front().text + ".txt");
    }
    std::ranges::copy(export_names(), std::inserter(names, names.end()));
    for (const std::string& name : names) {
      if (fs::is_regular_file(folder / name) && os::lies_within(folder / name, folder)) {
        exports[name] = false;
      }
    }
  }
  return exports;
}

void move_file(const os::Path& from, const os::Path& to) {
  fs::create_directories(to.parent_path());
  fs::rename(from, to);
}

/// Any step may be repeated, so the next run finishes the work of one that was killed.
void move_in(const os::Path& folder) {
  const os::Path ready = folder / ready_name;
  if (fs::exists(ready / moves_name)) {
    const std::vector<std::string> lines = split_lines(os::read_file(ready / moves_name));
    const std::string& aside = lines.at(0);
    for (auto name = lines.begin() + 1; name != lines.end(); ++name) {
      if (!os::lies_within((folder / *name).parent_path(), folder) ||
          !fs::exists(fs::symlink_status(folder / *name))) {
        continue;
      }
      aside.empty() ? static_cast<void>(fs::remove(folder / *name))
                    : move_file(folder / *name, folder / aside / *name);
      // Only an empty folder goes.
      std::error_code ignored;
      fs::remove(name->starts_with("similarity/") ? (folder / *name).parent_path() : "", ignored);
    }
    fs::remove(ready / moves_name);
  }
  for (const std::string& name : files_below(ready)) {
    move_file(ready / name, folder / name);
  }
  fs::remove_all(ready);
}

void remove_half_written_files(const os::Path& folder) {
  static const std::regex draft_ending(R"(\.(csv|json|txt|html|zip)\.\d+-\d+\.tmp$)");
  for (const os::Path& place : {folder, folder / "feedback"}) {
    for (const os::Path& file : os::list_folder(place)) {
      if (std::regex_search(file.filename().string(), draft_ending)) {
        fs::remove(file);
      }
    }
  }
}

}  // namespace

ExportLock::ExportLock(const os::Path& folder)
    : file_(open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666),
            "cannot write in " + folder.string()) {
  // Some clusters' file systems have no locks. Each file is still replaced whole there.
  while (flock(file_.number(), LOCK_EX) != 0 && errno == EINTR) {
  }
}

ExportUpdate::ExportUpdate(os::Path folder) : folder_(std::move(folder)) {
  fs::remove_all(draft());
  move_in(folder_);
  remove_half_written_files(folder_);
}

ExportUpdate::~ExportUpdate() {
  std::error_code ignored;
  fs::remove_all(draft(), ignored);
}

os::Path ExportUpdate::draft() const { return folder_ / draft_name; }

os::Path ExportUpdate::finish(bool keep_earlier, const std::string& time) {
  const std::set<std::string> fresh = files_below(draft());
  std::map<std::string, bool> earlier = earlier_exports(folder_);
  std::string list;
  for (const std::string& name : fresh) {
    list += fmt::format("{} {}\n", file_fingerprint(draft() / name), name);
    if (fs::exists(fs::symlink_status(folder_ / name))) {
      earlier.emplace(name, false);
    }
  }
  os::write_file(draft() / export_list, list);

  keep_earlier = keep_earlier || std::ranges::any_of(earlier, [&](const auto& file) {
                   return !file.second ||
                          (!fresh.contains(file.first) && !file.first.starts_with("similarity/"));
                 });
  std::string aside;
  for (int number = 1;
       keep_earlier && !earlier.empty() && (aside.empty() || fs::exists(folder_ / aside));
       ++number) {
    aside = fmt::format("earlier/before-{}{}", replace_all(time, ":", "-"),
                        number == 1 ? "" : fmt::format("-{}", number));
  }
  std::string moves = aside + "\n";
  for (const auto& [name, is_unchanged] : earlier) {
    moves += name + "\n";
  }
  os::write_file(draft() / moves_name, moves);
  fs::rename(draft(), folder_ / ready_name);
  move_in(folder_);
  return aside.empty() ? os::Path() : folder_ / aside;
}

bool is_an_export(const os::Path& path, const os::Path& folder) {
  std::vector<std::string> names = export_names();
  names.insert(names.end(), {"similarity", "changed-marks.txt"});
  return std::ranges::any_of(
      names, [&](const std::string& name) { return os::lies_within(path, folder / name); });
}

}  // namespace gpulab
