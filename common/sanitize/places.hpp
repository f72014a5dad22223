#pragma once

#include <functional>

#include "base/os/files.hpp"
#include "sanitize/observed.hpp"
#include "sanitize/report.hpp"

// A finding is worded with one number for each line, as if all were in one file. These turn such
// numbers into places.

namespace gpulab::sanitize {

using Lines = std::function<Place(int line)>;

/// Gives the finding real lines and their text. One that has no line gets the file of `lines(0)`.
PlacedFinding placed(Finding finding, const Lines& lines);

/// The lines of the host's code, from the debug information of its files.
class HostLines {
 public:
  /// `program` names what has no line.
  HostLines(const std::vector<Stack>& stacks, const std::string& program);

  /// The site with its lines, which are only those of the user's own code.
  [[nodiscard]] host::Site with_lines(host::Site site) const;
  [[nodiscard]] Place operator()(int line) const { return places_.at(std::size_t(line)); }
  [[nodiscard]] Place place_of(const host::Site& site) const {
    return (*this)(with_lines(site).line());
  }

 private:
  int number_for(const std::string& file, int line);

  std::vector<Place> places_;
  std::map<std::pair<std::string, int>, int> numbers_;
  std::map<std::string, std::vector<std::string>> files_;
  std::vector<std::vector<int>> by_stack_;
};

/// The lines of an OpenCL program.
class KernelLines {
 public:
  /// OpenCL gets a program as text. That is named after the first of `candidates` which holds it,
  /// or else `fallback`.
  KernelLines(const Listing& program, const std::vector<os::Path>& candidates,
              const std::string& fallback);

  [[nodiscard]] Place operator()(int line) const;

 private:
  struct Part {
    std::string name;
    std::vector<std::string> lines;
    int lines_before = 0;
    /// The lines of its file that come before its text.
    int shift = 0;
  };

  std::vector<Part> parts_;
};

/// Empty for what is no text file.
std::string text_if_readable(const os::Path& file);

/// Files that may hold a program's text: those that the command names, and those of OpenCL C near
/// the current folder and the program.
std::vector<os::Path> likely_sources(const std::vector<std::string>& command);

}  // namespace gpulab::sanitize
