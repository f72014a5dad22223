#include "grader/publish/output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

#include "base/text/text.hpp"

namespace gpulab {

ExportLock::ExportLock(const os::Path& folder)
    : file_(open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666),
            "cannot write in " + folder.string()) {
  // Some clusters' file systems have no locks. Each file is still replaced whole there.
  while (flock(file_.number(), LOCK_EX) != 0 && errno == EINTR) {
  }
}

void remove_other_feedback(const os::Path& folder, const std::set<std::string>& ids) {
  constexpr std::string_view opening = "Feedback for ";
  for (const os::Path& file : os::list_folder(folder)) {
    const bool draft = file.extension() == ".tmp" && contains(file.filename().string(), ".txt.");
    const bool former = file.extension() == ".txt" && !ids.contains(file.stem());
    if (std::filesystem::is_regular_file(file) &&
        (draft || (former && os::read_file(file, opening.size()) == opening))) {
      std::filesystem::remove(file);
    }
  }
}

}  // namespace gpulab
