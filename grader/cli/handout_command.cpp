#include <fmt/core.h>

#include <memory>
#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/cli/drafts.hpp"
#include "grader/cli/instructor_commands.hpp"
#include "grader/deploy/handout/handout.hpp"

namespace gpulab {
namespace {

struct HandoutRequest {
  std::string folder;
  std::vector<std::string> selectors;
  std::string course_file;
  std::string archive;
  bool workflows = false;
  bool exam = false;
};

void tell_of_untouched(const Course& course, const std::vector<DefinitionFile>& untouched) {
  bool is_any_unknown = false;
  for (const DefinitionFile& file : untouched) {
    const Exercise* exercise = course.find(file.name);
    const bool is_draft = exercise != nullptr && !exercise->fault.empty();
    is_any_unknown = is_any_unknown || !is_draft;
    fmt::print("Kept the exercise {} and the page of its lab {} as they are: {}\n", file.name,
               file.lab,
               is_draft              ? "its definition could not be loaded"
               : exercise == nullptr ? "this kit does not know it"
                                     : "it is not the kit's exercise of that name");
  }
  if (is_any_unknown) {
    fmt::print(
        "To bring such an exercise up to date, name its folder with --labs. To remove it, delete "
        "its definition\nfrom the students' tree, and run this command again.\n");
  }
}

int run_handout(const Course& course, const HandoutRequest& request) {
  if (request.folder.empty()) {
    throw std::runtime_error("the folder's name is empty");
  }
  const Scheme scheme = read_course_file(course, request.course_file);
  if (request.exam && request.selectors.empty() && scheme.exercises.empty()) {
    throw std::runtime_error(
        "--exam needs the exercises of the exam\n"
        "Name them with --only, or with the key exercises in the course file.");
  }
  if (request.exam && !request.archive.empty()) {
    throw std::runtime_error(
        "an exam cannot have the archive, which holds the hints and references of the kit's "
        "exercises\nLeave --archive out.");
  }
  Selection selection = request.exam ? scheme.select(course, request.selectors)
                                     : course.select(request.selectors.empty() ? scheme.exercises
                                                                               : request.selectors);
  const Drafts drafts(selection);
  const HandoutChanges changes = write_handout(
      course, selection, request.folder,
      {request.course_file.empty() ? std::nullopt : std::optional(scheme), request.workflows,
       request.exam,
       request.archive.empty() ? std::nullopt
                               : std::optional(read_program_archive(course, request.archive))});
  tell_of_untouched(course, changes.untouched);
  for (const std::string& path : changes.kept) {
    fmt::print("Kept {}, which was edited\n", printable(path));
  }
  for (const std::string& path : changes.kept_outdated) {
    fmt::print("Kept {}, which was edited, though the kit's own has changed since\n",
               printable(path));
  }
  fmt::print("The {} in {} has {}: {} added, {} updated, {} removed, {} kept.\n",
             request.exam ? "exam" : "students' tree", request.folder,
             count_of(changes.exercises, "exercise"), count_of(changes.added.size(), "file"),
             changes.updated.size(), changes.removed.size(),
             changes.kept.size() + changes.kept_outdated.size());
  if (request.exam) {
    fmt::print(
        "Read its README.md files before the exam: they have only a part of each lab's text.\n");
  }
  drafts.require_none("this run");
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
           {"--course", "FILE", "Take exercises, points and rules from this file, but not its seed",
            &request->course_file},
           {"--exam", "",
            "Give only the chosen exercises' text, with no hints and no readable reference",
            &request->exam},
           {"--archive", "FILE", "Add the packed program, so that students build nothing",
            &request->archive},
           {"--workflows", "", "Add files with which GitHub and GitLab check the answers on a push",
            &request->workflows}},
          [request](const Course& course) { return run_handout(course, *request); },
          Needs::own_kit};
}

}  // namespace gpulab
