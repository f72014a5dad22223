#include "grader/publish/publish.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/marking/mark_words.hpp"
#include "grader/publish/exports.hpp"
#include "grader/publish/output_folder.hpp"
#include "grader/publish/regrade.hpp"
#include "grader/publish/report/class_report.hpp"
#include "report/terminal.hpp"

namespace gpulab {
namespace {

/// Members of a group have the same answers by right, so only the first of them keeps any.
std::vector<Submission> one_for_each_upload(std::vector<Submission> submissions) {
  std::set<std::string> seen;
  for (Submission& submission : submissions) {
    if (submission.person != nullptr && !seen.insert(submission.origins.front().owner).second) {
      for (auto& [exercise, answer] : submission.answers) {
        answer = {};
      }
    }
  }
  return submissions;
}

/// Returns the names of what it wrote in the output folder.
std::vector<std::string> write_exports(const GradedClass& graded, const os::Path& output) {
  for (const StudentResults& student : graded.students) {
    os::write_file(output / "feedback" / (student.id + ".txt"), feedback_text(student));
  }
  os::write_file_in_parts(output / "results.json", [&](const os::TextSink& write) {
    write_results_json(graded.facts, graded.stamp, graded.students, write);
  });
  os::write_file(output / "grades.csv", grades_csv(graded.selection, graded.students));
  std::vector<std::string> written{"grades.csv", "results.json", "feedback/", "intake.txt"};
  os::write_file(output / "intake.txt", intake_account(graded.intake));
  const std::vector<std::string> uploads = graded.upload.write(graded.students, output);
  written.insert(written.end(), uploads.begin(), uploads.end());

  const std::vector<Submission> uploaded = one_for_each_upload(graded.intake.submissions);
  const Similarities similar = find_similarities(graded.course, graded.selection, uploaded);
  write_similarity_folder(graded.course, graded.selection, uploaded, similar,
                          output / "similarity");
  os::write_file_in_parts(output / "report.html", [&](const os::TextSink& write) {
    write_report(
        {graded.course, graded.selection, graded.intake, graded.facts, graded.students, similar},
        write);
  });
  written.insert(written.end(), {"similarity/", "report.html"});
  return written;
}

/// Many are a sign that the call names more than the class was set.
std::size_t unanswered_exercises(const GradedClass& graded) {
  std::size_t count = 0;
  for (std::size_t exercise = 0; exercise < graded.selection.size(); ++exercise) {
    const auto has_none = [&](const StudentResults& student) {
      const Status status = student.results[exercise].status;
      return status == Status::missing || status == Status::not_started;
    };
    count += std::all_of(graded.students.begin(), graded.students.end(), has_none) ? 1U : 0U;
  }
  return count;
}

void print_summary(const GradedClass& graded) {
  std::size_t width = 0;
  for (const StudentResults& student : graded.students) {
    width = std::max(width, character_count(printable(student.id)));
  }
  for (const StudentResults& student : graded.students) {
    const std::string id = printable(student.id);
    fmt::print("{}{}  {}", id, std::string(width - character_count(id), ' '),
               is_more_than_automatic(student)
                   ? Style(stdout)(Tone::strong, final_total_text(student)) + "\n"
                   : format_total(student.results, Style(stdout)));
    for (const std::string& step : steps_to_final_mark(student)) {
      fmt::print("{}    {}\n", std::string(width, ' '), shorten(step, prose_width));
    }
  }
  for (const Submission& submission : graded.intake.submissions) {
    if (!submission.trouble.empty()) {
      fmt::print("{} {}: {}\n", Style(stdout)(Tone::doubtful, "Unchecked:"), submission.id,
                 printable(submission.trouble));
    }
  }
  for (const std::string& remark : graded.intake.remarks) {
    fmt::print("{} {}\n", Style(stdout)(Tone::doubtful, "To look at:"), printable(remark));
  }
  fmt::print("\nGraded {} on {}.\n", count_of(graded.students.size(), "student"),
             graded.facts.place());
  if (const std::size_t unanswered = unanswered_exercises(graded); unanswered > 0) {
    fmt::print(
        "Nobody answered {} of the {}, which count all the same. --only picks those that were "
        "set.\n",
        unanswered, count_of(graded.selection.size(), "exercise"));
  }
  fmt::print("{}", graded.upload.summary(graded.students));
}

}  // namespace

void publish(const GradedClass& graded, const os::Path& output, const std::string& account) {
  const ExportLock lock(output);
  ExportUpdate update(output);
  const Regrade regrade(graded.students, graded.stamp, output);
  std::vector<std::string> written = write_exports(graded, update.draft());
  // First, so that a run that is killed cannot replace the earlier marks and leave no list.
  const bool has_list = regrade.write();
  const os::Path earlier = update.finish(regrade.replaces_marks(), graded.stamp.time);
  if (has_list) {
    written.emplace_back(Regrade::file_name);
  }
  print_summary(graded);
  fmt::print("{}", regrade.summary());
  if (!earlier.empty()) {
    fmt::print("The earlier marks and feedback are kept in {}\n", earlier.string());
  }
  fmt::print("{}\nWrote {} in {}\n", account, join_in_words(written), output.string());
}

void require_every_mark(const std::vector<StudentResults>& students) {
  const auto open =
      std::count_if(students.begin(), students.end(), [](const StudentResults& student) {
        const FinalMarks marks = final_marks(student);
        return !marks.total.complete && !std::ranges::all_of(marks.exercises, &Total::complete);
      });
  if (open > 0) {
    throw std::runtime_error(
        fmt::format("there is no mark yet for {}: an answer could not be checked\nThe feedback "
                    "says why. Fix that and grade again.",
                    count_of(static_cast<std::uint64_t>(open), "student")));
  }
}

}  // namespace gpulab
