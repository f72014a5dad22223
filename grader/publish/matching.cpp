#include "grader/publish/matching.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "grader/intake/people.hpp"

namespace gpulab {
namespace {

Claim claim_of(const Submission& submission, const Gradebook& gradebook) {
  const Person* person = submission.person;
  if (person == nullptr) {
    return claim_by_origin(submission, gradebook);
  }
  const Rows rows = indices_where(gradebook.students, [&](const Gradebook::Student& student) {
    return std::ranges::find_first_of(student.codes, person->codes) != student.codes.end() ||
           (gradebook.lms->claim == nullptr &&
            std::ranges::count(person->codes, student.number) > 0);
  });
  return rows.empty() && !submission.is_shared ? claim_by_origin(submission, gradebook)
                                               : Claim{.rows = rows, .keeps_name = true};
}

std::string doubt_about(const Claim& claim, const Gradebook& gradebook,
                        const std::vector<std::vector<std::string>>& claimants) {
  if (claim.rows.size() > 1 && !claim.by_group) {
    return fmt::format("{} rows of the gradebook match", claim.rows.size());
  }
  for (const std::size_t row : claim.rows) {
    if (claimants[row].size() > 1) {
      return fmt::format("{} match the one row of {}", join_in_words(claimants[row]),
                         gradebook.students[row].name);
    }
  }
  return claim.doubt;
}

}  // namespace

Matches match_students(const Gradebook& gradebook, Intake& intake) {
  std::vector<Claim> claims;
  std::vector<std::vector<std::string>> claimants(gradebook.students.size());
  for (const Submission& submission : intake.submissions) {
    claims.push_back(claim_of(submission, gradebook));
    for (const std::size_t row : claims.back().rows) {
      claimants[row].push_back(submission.id);
    }
  }

  Matches matches(claims.size());
  for (std::size_t index = 0; index < claims.size(); ++index) {
    Submission& submission = intake.submissions[index];
    const Claim& claim = claims[index];
    if (const std::string doubt = doubt_about(claim, gradebook, claimants); !doubt.empty()) {
      submission.trouble += (submission.trouble.empty() ? "" : "; ") +
                            std::string("it is not clear whose mark this is: ") + doubt;
      if (!intake.guessed_encoding.empty()) {
        submission.trouble += fmt::format(
            "; the names in the download are not UTF-8 and were read in the encoding {}, so give "
            "the right one with --name-encoding, such as CP850, CP866 or GBK",
            intake.guessed_encoding);
      }
    } else if (claim.rows.empty() && submission.is_absent) {
      continue;
    } else if (claim.rows.empty()) {
      intake.add_doubt(submission, "no row of the gradebook matches, so enter the mark by hand");
    } else {
      matches[index] = claim.rows;
      const Gradebook::Student& student = gradebook.students[claim.rows.front()];
      if (!claim.keeps_name) {
        submission.name = student.name;
      }
      if (!student.exemption.empty()) {
        intake.add_doubt(submission, "the gradebook says " + student.exemption + ", which stays");
      }
    }
  }
  for (std::size_t row = 0; row < claimants.size(); ++row) {
    if (const Gradebook::Student& student = gradebook.students[row]; claimants[row].empty()) {
      intake.remarks.push_back(fmt::format("{} ({}) is in the gradebook, but has no submission",
                                           student.name, student.number));
    }
  }
  return matches;
}

}  // namespace gpulab
