#include "grader/publish/matching.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"

namespace gpulab {
namespace {

Claim claim_of(const LmsName& origin, const Gradebook& gradebook) {
  const std::string code = folded_case(origin.student);
  const Rows rows = indices_where(gradebook.students, [&](const Gradebook::Student& student) {
    return origin.lms == nullptr ? std::ranges::count(student.codes, code) > 0
                                 : origin.lms == gradebook.lms && student.number == origin.number;
  });
  const bool has_rule = origin.lms == gradebook.lms && gradebook.lms->claim != nullptr;
  return has_rule ? gradebook.lms->claim(origin, gradebook, rows) : Claim{rows};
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

void add_doubt(Intake& intake, Submission& submission, const std::string& doubt) {
  submission.doubts.push_back(doubt);
  intake.remarks.push_back(submission.id + ": " + doubt);
}

}  // namespace

Matches match_students(const Gradebook& gradebook, Intake& intake) {
  std::vector<Claim> claims;
  std::vector<std::vector<std::string>> claimants(gradebook.students.size());
  for (const Submission& submission : intake.submissions) {
    claims.push_back(claim_of(submission.origins.front(), gradebook));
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
    } else if (claim.rows.empty()) {
      add_doubt(intake, submission, "no row of the gradebook matches, so enter the mark by hand");
    } else {
      matches[index] = claim.rows;
      const Gradebook::Student& student = gradebook.students[claim.rows.front()];
      if (!claim.keeps_name) {
        submission.name = student.name;
      }
      if (!student.exemption.empty()) {
        add_doubt(intake, submission, "the gradebook says " + student.exemption + ", which stays");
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
