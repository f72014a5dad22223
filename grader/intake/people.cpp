#include "grader/intake/people.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/intake/names.hpp"

namespace gpulab {
namespace {

/// Those whom the download itself names: one person, or a group's members.
std::set<const Person*> senders_of(const Submission& submission, const Roster& roster,
                                   const Gradebook& gradebook) {
  const LmsName& origin = submission.origins.front();
  std::vector<std::string> codes = submission.codes;
  // Where a service needs a rule to trust its numbers, they are not ids of people.
  if (origin.lms != nullptr && origin.lms->claim == nullptr) {
    codes.push_back(origin.number);
  }
  if (const Claim claim = claim_by_origin(submission, gradebook); claim.doubt.empty()) {
    for (const std::size_t row : claim.rows) {
      const Gradebook::Student& student = gradebook.students[row];
      codes.insert(codes.end(), student.codes.begin(), student.codes.end());
    }
  }
  std::set<const Person*> senders;
  for (const std::string& code : codes) {
    senders.insert(roster.find(code));
  }
  senders.erase(nullptr);
  for (const Person& person : roster.people) {
    if (!person.group.empty() && submission.is_called(person.group) && origin.lms == nullptr) {
      senders.insert(&person);
    }
  }
  return senders;
}

Submission nothing_from(const Selection& selection) {
  Submission submission;
  submission.doubts = {"is on the roster, but has handed in nothing"};
  submission.is_absent = true;
  for (const Exercise* exercise : selection) {
    submission.answers[exercise->name] = {};
  }
  return submission;
}

using Sent = std::map<const Person*, std::vector<const Submission*>>;

Submission submission_of(const Person& person, const Sent& sent, const Selection& selection) {
  std::vector<const Submission*> of_group;
  for (const auto& [sender, submissions] : sent) {
    if (sender == &person ||
        (!person.group.empty() && folded_case(sender->group) == folded_case(person.group))) {
      std::ranges::copy_if(submissions, std::back_inserter(of_group), [&](const Submission* one) {
        return std::ranges::count(of_group, one) == 0;
      });
    }
  }
  if (of_group.empty()) {
    return nothing_from(selection);
  }
  std::vector<std::string> ids;
  std::ranges::transform(of_group, std::back_inserter(ids), &Submission::id);
  const auto own = sent.find(&person);
  const std::vector<const Submission*>& fitting = own != sent.end() ? own->second : of_group;
  Submission submission = *fitting.front();
  submission.account.insert(submission.account.begin(), "handed in as " + submission.id);
  if (fitting.size() > 1) {
    submission.trouble =
        "it is not clear which submission is this student's: " + join_in_words(ids);
  } else if (of_group.size() > 1) {
    submission.doubts.push_back(
        fmt::format("the group {} has several submissions, {}, and each member's own was graded",
                    person.group, join_in_words(ids)));
  }
  submission.is_shared = own == sent.end();
  if (!submission.is_shared) {
    submission.codes.push_back(folded_case(submission.id));
  } else {
    submission.codes.clear();
  }
  return submission;
}

}  // namespace

Claim claim_by_origin(const Submission& submission, const Gradebook& gradebook) {
  const LmsName& origin = submission.origins.front();
  const Rows rows = indices_where(gradebook.students, [&](const Gradebook::Student& student) {
    if (origin.lms != nullptr) {
      return origin.lms == gradebook.lms && student.number == origin.number;
    }
    return std::ranges::any_of(student.codes, [&](const std::string& code) {
      return code == folded_case(origin.student) || std::ranges::count(submission.codes, code) > 0;
    });
  });
  const bool has_rule =
      origin.lms != nullptr && origin.lms == gradebook.lms && origin.lms->claim != nullptr;
  return has_rule ? origin.lms->claim(origin, gradebook, rows) : Claim{rows};
}

void join_roster(const Roster& roster, const Gradebook& gradebook, const Selection& selection,
                 Intake& intake) {
  Sent sent;
  std::vector<Submission> strangers;
  for (const Submission& submission : intake.submissions) {
    const std::set<const Person*> senders = senders_of(submission, roster, gradebook);
    for (const Person* sender : senders) {
      sent[sender].push_back(&submission);
    }
    if (senders.empty()) {
      strangers.push_back(submission);
      strangers.back().doubts.emplace_back("nobody on the roster has this id");
    }
    std::erase_if(intake.remarks, [&](const std::string& remark) {
      return remark.starts_with(submission.id + ": ");
    });
  }

  std::vector<Submission> all;
  std::vector<std::string> wanted_ids;
  for (const Person& person : roster.people) {
    Submission& submission = all.emplace_back(submission_of(person, sent, selection));
    submission.name = person.name;
    submission.person = &person;
    submission.codes.insert(submission.codes.end(), person.codes.begin(), person.codes.end());
    if (submission.is_absent) {
      submission.origins = {{.student = person.id, .uploaded = false}};
    }
    wanted_ids.push_back(person.id);
  }
  std::ranges::transform(strangers, std::back_inserter(wanted_ids), &Submission::id);
  std::ranges::move(strangers, std::back_inserter(all));
  const std::vector<std::string> ids = unique_ids(wanted_ids);
  for (std::size_t index = 0; index < all.size(); ++index) {
    all[index].id = ids[index];
  }
  std::ranges::sort(all, {}, &Submission::id);
  intake.submissions = std::move(all);
  intake.remark_on_doubts();
}

const Submission* find_submission(const Intake& intake, std::string_view name) {
  const auto& all = intake.submissions;
  auto found = std::ranges::find(all, name, &Submission::id);
  if (found == all.end()) {
    found = std::ranges::find_if(all, [&](const Submission& one) { return one.is_called(name); });
  }
  return found == all.end() ? nullptr : &*found;
}

}  // namespace gpulab
