#pragma once

#include "grader/marking/marking.hpp"
#include "grader/publish/similarity/similarity.hpp"
#include "report/json.hpp"

namespace gpulab {

struct ClassReport {
  const Course& course;
  const Selection& selection;
  const Intake& intake;
  const RunFacts& facts;
  /// In the order of the intake's submissions.
  const std::vector<StudentResults>& students;
  const Similarities& similarities;
};

/// report.html: one page that needs no other file and no network.
void write_report(const ClassReport& report, const os::TextSink& write);

}  // namespace gpulab
