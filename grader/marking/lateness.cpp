#include "grader/marking/lateness.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/unicode.hpp"
#include "grader/intake/people.hpp"
#include "grader/lms/times.hpp"
#include "grader/lms/typed_sheet.hpp"

namespace gpulab {
namespace {

/// Those of a group share one upload, and so its time.
std::string upload_of(const Submission& submission) {
  const std::string& owner = submission.origins.front().owner;
  return owner.empty() ? submission.id : owner;
}

/// By upload. Of several rows, the latest counts.
std::map<std::string, Instant> read_times(const LatePolicy& policy, const Intake& intake) {
  const std::vector<std::string> who{"student", "id", "user code", "neptun", "login"};
  const std::vector<std::string> when{"time", "upload time", "submitted", "submitted at"};
  const TypedSheet sheet(
      policy.times,
      [&](const SheetTable& table) { return table.column(who) && table.column(when); },
      "the columns student and time");
  std::map<std::string, Instant> times;
  for (const SheetTable::Row& row : sheet.table.rows) {
    const std::string text = sheet.cell(row, when);
    if (text.empty() || text == "-") {
      continue;
    }
    const Submission* submission = find_submission(intake, sheet.cell(row, who));
    if (submission == nullptr) {
      sheet.refuse(row, fmt::format("there is no student \"{}\"", sheet.cell(row, who)));
    }
    const std::optional<Instant> moment = parse_moment(text, policy.zone);
    if (!moment) {
      sheet.refuse(row, fmt::format("\"{}\" is not a clear date with a time\nWrite it like "
                                    "2027-03-01 23:59.",
                                    text));
    }
    Instant& latest = times.emplace(upload_of(*submission), *moment).first->second;
    latest = std::max(latest, *moment);
  }
  return times;
}

/// What the sources say about one submission.
struct Arrival {
  /// Against the deadline that has no extension.
  std::optional<std::chrono::seconds> after_deadline;
  bool is_marked_late = false;
  bool is_draft = false;
};

Arrival arrival_of(const Submission& submission, const std::optional<LatePolicy>& policy,
                   const std::map<std::string, Instant>& times, const Gradebook& gradebook) {
  Arrival arrival;
  std::optional<Instant> moment = submission.committed_at;
  arrival.is_marked_late = std::ranges::any_of(submission.origins, &LmsName::late);
  if (const Lms* lms = submission.origins.front().lms;
      lms != nullptr && lms->marks_late_names && !arrival.is_marked_late) {
    arrival.after_deadline = std::chrono::seconds(0);
  }
  if (const Rows rows = claim_by_origin(submission, gradebook).rows; !rows.empty()) {
    const Gradebook::Student& student = gradebook.students[rows.front()];
    arrival.is_draft = student.is_draft;
    if (student.late_by) {
      arrival.after_deadline = student.late_by;
    } else if (policy && !moment) {
      moment = parse_moment(student.changed_at, policy->zone);
    }
  }
  if (const auto listed = times.find(upload_of(submission)); listed != times.end()) {
    moment = listed->second;
  }
  if (moment && policy) {
    arrival.after_deadline = *moment - policy->deadline;
  }
  return arrival;
}

Lateness lateness_under(const LatePolicy& policy, Instant deadline,
                        std::chrono::seconds after_deadline) {
  const std::chrono::seconds by =
      after_deadline - std::min(deadline - policy.deadline, after_deadline);
  if (after_deadline.count() <= 0 || by <= policy.grace) {
    return {};
  }
  const auto days = static_cast<double>(std::chrono::ceil<std::chrono::days>(by).count());
  return {true, by, std::min(policy.cap, days * policy.per_day)};
}

std::vector<std::string> all_codes_of(const Submission& submission) {
  std::vector<std::string> codes = submission.codes;
  codes.push_back(folded_case(submission.id));
  return codes;
}

}  // namespace

Instant deadline_for(const LatePolicy& policy, const Roster& roster,
                     std::vector<std::string> codes) {
  for (const Person& person : roster.people) {
    if (std::ranges::find_first_of(person.codes, codes) != person.codes.end() ||
        (!person.group.empty() && std::ranges::count(codes, folded_case(person.group)) > 0)) {
      codes.insert(codes.end(), person.codes.begin(), person.codes.end());
    }
  }
  Instant deadline = policy.deadline;
  for (const LatePolicy::Extension& extension : policy.extensions) {
    if (std::ranges::count(codes, folded_case(extension.student)) > 0) {
      deadline = std::max(deadline, extension.deadline);
    }
  }
  return deadline;
}

std::vector<Lateness> lateness_of(const std::optional<LatePolicy>& policy, const Roster& roster,
                                  const Gradebook& gradebook, Intake& intake) {
  std::map<std::string, Instant> times;
  // An extension holds for all who share the upload.
  std::map<std::string, Instant> deadlines;
  if (policy) {
    for (const LatePolicy::Extension& extension : policy->extensions) {
      if (find_submission(intake, extension.student) == nullptr) {
        intake.remarks.push_back(
            fmt::format("{} gives an extension to {}, whom the class does not have",
                        extension.place, extension.student));
      }
    }
    times = policy->times.empty() ? times : read_times(*policy, intake);
    for (const Submission& submission : intake.submissions) {
      Instant& deadline = deadlines[upload_of(submission)];
      deadline = std::max(deadline, deadline_for(*policy, roster, all_codes_of(submission)));
    }
  }
  std::vector<Lateness> all;
  for (Submission& submission : intake.submissions) {
    Lateness& lateness = all.emplace_back();
    if (submission.is_absent) {
      continue;
    }
    const Arrival arrival = arrival_of(submission, policy, times, gradebook);
    if (arrival.is_draft) {
      intake.add_doubt(submission,
                       "it is a draft that was never submitted; it was graded all the same");
    }
    if (!arrival.after_deadline) {
      lateness.is_late = arrival.is_marked_late;
    } else if (policy) {
      lateness =
          lateness_under(*policy, deadlines.at(upload_of(submission)), *arrival.after_deadline);
    } else if (arrival.after_deadline->count() > 0) {
      lateness = {true, arrival.after_deadline};
    }
    if (lateness.is_late && !lateness.by) {
      intake.add_doubt(submission,
                       submission.origins.front().lms->name +
                           " says that it came late, but not by how much; nothing was taken off");
    } else if (lateness.is_late && !policy) {
      intake.add_doubt(submission, "it came " + lateness.text() + "; nothing was taken off");
    } else if (policy && !arrival.after_deadline) {
      intake.add_doubt(submission, "it is not known when it came; nothing was taken off");
    }
  }
  return all;
}

}  // namespace gpulab
