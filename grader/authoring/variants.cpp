#include "grader/authoring/variants.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "check/kind/kind.hpp"
#include "course/source/signature.hpp"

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

/// Stores `value` in each buffer that the signature lets the kernel write.
std::string storing_everywhere(const std::string& signature, bool copies) {
  const std::vector<Parameter> parameters = parse_signature(signature).parameters;
  std::string body = "size_t cell_ = get_global_id(1) * get_global_size(0) + get_global_id(0);";
  for (const Parameter& target : parameters) {
    if (target.space != Space::global || target.is_const) {
      continue;
    }
    const auto source = std::find_if(
        parameters.begin(), parameters.end(),
        [&](const Parameter& other) { return other.is_const && other.type == target.type; });
    body += fmt::format(" {}[cell_] = {};", target.name,
                        copies && source != parameters.end() ? source->name + "[cell_]" : "0");
  }
  return fmt::format("{} {{ {} }}\n", signature, body);
}

/// Stores `value` in the first output, with a work-item for each of the first size.
std::string launching_stores(const Exercise& exercise, std::string_view value) {
  const Trial sample = prepare_trial(exercise, {exercise.sample, Random(default_seed)});
  const std::vector<Buffer>& buffers = sample.plan().buffers;
  const auto first = [&](bool read_only) {
    const auto found = std::find_if(buffers.begin(), buffers.end(), [&](const Buffer& buffer) {
      return buffer.read_only == read_only;
    });
    return (found == buffers.end() ? buffers.front() : *found).name;
  };
  const std::vector<Parameter> parameters = kernels_of(exercise).front().parameters;
  const auto size =
      std::find_if(parameters.begin(), parameters.end(),
                   [](const Parameter& parameter) { return parameter.type == "uint"; });
  return fmt::format(
      "#ifdef __cplusplus\n{} {{ queue.launch(\"lazy\", {}, 1, {}, {}); }}\n#else\n"
      "kernel void lazy(global const uint* in, global uint* out) {{\n"
      "  size_t cell = get_global_id(0);\n  out[cell] = {};\n}}\n#endif\n",
      exercise.kernels.front(), size == parameters.end() ? "1" : size->name, first(true),
      first(false), value);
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

std::vector<std::string> departures_from_markers(const Source& source, const Result& result) {
  const std::vector<Marker> markers = markers_in(source);
  std::vector<std::string> departures;
  for (const Marker& marker : markers) {
    if (std::none_of(result.findings.begin(), result.findings.end(), [&](const Finding& finding) {
          return name_of(finding.code) == marker.code &&
                 (finding.severity == Severity::error) == marker.error &&
                 (finding.line == marker.line || finding.line == 0);
        })) {
      departures.push_back(fmt::format("does not draw {} on line {}", marker.code, marker.line));
    }
  }
  for (const Finding& finding : result.findings) {
    if (finding.severity == Severity::error &&
        std::none_of(markers.begin(), markers.end(), [&](const Marker& marker) {
          return marker.error && marker.code == name_of(finding.code);
        })) {
      departures.push_back(fmt::format("draws {} on line {}, which no comment names",
                                       name_of(finding.code), finding.line));
    }
  }
  return departures;
}

std::vector<std::pair<std::string, std::string>> lazy_answers(const Exercise& exercise) {
  // The forced stub is the empty function, and one that launches nothing cannot earn a point.
  if (exercise.host) {
    return {};
  }
  if (exercise.has_launch_code) {
    return {{"a kernel that writes zeros", launching_stores(exercise, "0")},
            {"a kernel that copies its input", launching_stores(exercise, "in[cell]")}};
  }
  std::string constant;
  std::string copy;
  for (const std::string& signature : exercise.kernels) {
    constant += storing_everywhere(signature, false);
    copy += storing_everywhere(signature, true);
  }
  std::vector<std::pair<std::string, std::string>> answers{
      {"an empty kernel", join(exercise.kernels, " {}\n") + " {}\n"},
      {"a kernel that writes zeros", constant}};
  if (copy != constant) {
    answers.emplace_back("a kernel that copies its input", copy);
  }
  return answers;
}

}  // namespace gpulab
