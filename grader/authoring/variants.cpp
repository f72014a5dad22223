#include "grader/authoring/variants.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gpulab {
namespace {

struct Marker {
  int line;
  bool error;
  std::string code;
};

std::vector<Marker> markers_in(const Source& source) {
  std::vector<Marker> markers;
  for (std::size_t index = 0; index < source.lines.size(); ++index) {
    const std::string& text = source.lines[index];
    for (const std::string_view label : {"draws: ", "warns: "}) {
      for (std::size_t at = text.find(label); at != std::string::npos;
           at = text.find(label, at + 1)) {
        const std::size_t start = at + label.size();
        markers.push_back({static_cast<int>(index) + 1, label.front() == 'd',
                           text.substr(start, text.find_first_of(" ,;", start) - start)});
      }
    }
  }
  return markers;
}

}  // namespace

std::vector<os::Path> variants_of(const Course& course, const Exercise& exercise,
                                  const char* kind) {
  std::vector<os::Path> paths =
      os::list_folder(course.solution_path(exercise).parent_path() / kind);
  std::erase_if(paths, [&](const os::Path& path) {
    return !path.filename().string().starts_with(exercise.name + ".");
  });
  return paths;
}

bool is_serial_variant(const os::Path& path) { return path.stem().extension() == ".serial"; }

std::vector<std::string> departures_from_markers(const Source& source, const Result& result) {
  const std::vector<Marker> markers = markers_in(source);
  std::vector<std::string> departures;
  for (const Marker& marker : markers) {
    if (std::ranges::none_of(result.findings, [&](const Finding& finding) {
          return name_of(finding.code) == marker.code &&
                 (finding.severity == Severity::error) == marker.error &&
                 (finding.line == marker.line || finding.line == 0);
        })) {
      departures.push_back(fmt::format("does not draw {} on line {}", marker.code, marker.line));
    }
  }
  for (const Finding& finding : result.findings) {
    if (finding.severity == Severity::error &&
        std::ranges::none_of(markers, [&](const Marker& marker) {
          return marker.error && marker.code == name_of(finding.code);
        })) {
      departures.push_back(fmt::format("draws {} on line {}, which no comment names",
                                       name_of(finding.code), finding.line));
    }
  }
  return departures;
}

}  // namespace gpulab
