#pragma once

#include "judge/evidence.hpp"
#include "protocol/record/record.hpp"

namespace gpulab::host {

/// What the compiler is told that the student's file is called.
constexpr const char* answer_file = "gpulab-answer.cpp";

/// What came of compiling a host answer and calling it.
struct Session {
  Build compilation;
  /// Its build is the loading of the answer, with the name of what is undefined as the log.
  Observation worker;
  /// One for each case up to the one that was interrupted.
  std::vector<Record> records;
  /// The answer ended the process, rather than crashing it.
  bool exited = false;
  Site ended_at;
};

}  // namespace gpulab::host
