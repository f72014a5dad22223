#include "grader/publish/matching.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"

namespace gpulab {
namespace {

struct Claim {
  std::vector<std::size_t> rows;
  /// Why they would be a guess, if so.
  std::string doubt{};
  bool by_group = false;
};

template <typename Test>
std::vector<std::size_t> rows_where(const Gradebook& gradebook, Test test) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < gradebook.students.size(); ++row) {
    if (test(gradebook.students[row])) {
      rows.push_back(row);
    }
  }
  return rows;
}

/// Moodle numbers groups and participants separately, so that a number alone proves nothing.
bool bears_the_name(const Gradebook::Student& student, const LmsName& origin) {
  const std::string name = letters_of(origin.student);
  const std::string listed = letters_of(student.name);
  return (!listed.empty() && name.ends_with(listed)) ||
         name + student.number == letters_of(student.identifier);
}

Claim claim_of(const LmsName& origin, const Gradebook& gradebook) {
  if (origin.lms == Lms::none) {
    const std::string code = folded_case(origin.student);
    return {rows_where(gradebook, [&](const Gradebook::Student& student) {
      return std::find(student.codes.begin(), student.codes.end(), code) != student.codes.end();
    })};
  }
  if (origin.lms != gradebook.lms) {
    return {};
  }
  Claim claim{rows_where(gradebook, [&](const Gradebook::Student& student) {
    return student.number == origin.number;
  })};
  if (origin.lms == Lms::canvas ||
      (!claim.rows.empty() && bears_the_name(gradebook.students[claim.rows.front()], origin))) {
    return claim;
  }
  const std::string group = letters_of(origin.student);
  const std::vector<std::size_t> members =
      rows_where(gradebook, [&](const Gradebook::Student& student) {
        return !student.group.empty() && letters_of(student.group) == group;
      });
  if (!members.empty()) {
    return {members, "", true};
  }
  if (!claim.rows.empty()) {
    return {{},
            fmt::format("number {} is {} in the download, but {} in the gradebook", origin.number,
                        origin.student, gradebook.students[claim.rows.front()].name)};
  }
  return {};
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
      if (!claim.by_group && submission.origins.front().lms != Lms::moodle) {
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
