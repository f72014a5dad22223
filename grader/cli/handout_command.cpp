#include <fmt/core.h>

#include <memory>
#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/cli/instructor_commands.hpp"
#include "grader/deploy/handout/handout.hpp"

namespace gpulab {
namespace {

struct HandoutRequest {
  std::string folder;
  std::vector<std::string> selectors;
  bool workflows = false;
};

int run_handout(const Course& course, const HandoutRequest& request) {
  if (request.folder.empty()) {
    throw std::runtime_error("the folder's name is empty");
  }
  const HandoutChanges changes =
      write_handout(course, course.select(request.selectors), request.folder, request.workflows);
  for (const std::string& path : changes.kept) {
    fmt::print("Kept {}, which was edited\n", printable(path));
  }
  for (const std::string& path : changes.kept_outdated) {
    fmt::print("Kept {}, which was edited, though the kit's own has changed since\n",
               printable(path));
  }
  fmt::print("The students' tree in {} has {}: {} added, {} updated, {} removed, {} kept.\n",
             request.folder, count_of(changes.exercises, "exercise"),
             count_of(changes.added.size(), "file"), changes.updated.size(), changes.removed.size(),
             changes.kept.size() + changes.kept_outdated.size());
  return exit_passed;
}

}  // namespace

Command handout_command() {
  const auto request = std::make_shared<HandoutRequest>();
  return {"handout",
          "Write the students' tree, or bring it up to date",
          {{"DIR", "", "Where it goes", &request->folder, true},
           {"--only", "SELECTOR", "Hand out this exercise or lab; may be repeated",
            &request->selectors},
           {"--workflows", "", "Add files with which GitHub and GitLab check the answers on a push",
            &request->workflows}},
          [request](const Course& course) { return run_handout(course, *request); },
          Needs::own_kit};
}

}  // namespace gpulab
