#include <fmt/core.h>

#include <stdexcept>

#include "base/text/text.hpp"
#include "course/scheme.hpp"
#include "course/toml_reader.hpp"

namespace gpulab {
namespace {

class CourseFileReader : TomlReader {
 public:
  CourseFileReader(const Course& course, const os::Path& path)
      : TomlReader(path), course_(course) {}

  Scheme read() {
    const toml::table file = parse();
    allow_only(file,
               {"seed", "exercises", "require_parallel", "points", "weights", "limits", "speed",
                "adjust", "roster", "by_hand", "late", "labs"},
               "a course file");
    if (const toml::node* seed = file.get("seed")) {
      read_seed(*seed);
    }
    if (const toml::node* exercises = file.get("exercises")) {
      for (const Exercise* exercise : read_exercises(*exercises)) {
        scheme_.exercises.push_back(exercise->name);
      }
    }
    if (const toml::node* rule = file.get("require_parallel")) {
      if (!rule->is_boolean()) {
        refuse(rule->source(), "require_parallel takes true or false, without quotation marks");
      }
      scheme_.require_parallel = rule->value_or(true);
    }
    if (const toml::table* points = section(file, "points")) {
      read_points(*points);
    }
    if (const toml::table* weights = section(file, "weights")) {
      read_weights(*weights);
    }
    if (const toml::table* limits = section(file, "limits")) {
      read_limits(*limits);
    }
    if (const toml::table* speed = section(file, "speed")) {
      read_speed(*speed);
    }
    settle_warm_ups();
    scheme_.term = read_term_rules(course_, path(), file);
    return scheme_;
  }

 private:
  [[nodiscard]] Selection select(const std::string& selector, const toml::source_region& place) {
    try {
      Selection selection = course_.select({selector});
      if (course_.is_own_name(*selection.front(), selector)) {
        named_.insert(selection.front()->name);
      }
      return selection;
    } catch (const std::runtime_error& error) {
      refuse(place, error.what());
    }
  }

  /// A lab's name does not bring its warm-ups in, so a new warm-up changes no course's total.
  void settle_warm_ups() {
    for (const Exercise& exercise : course_.exercises()) {
      if (exercise.is_warm_up && named_.contains(exercise.name)) {
        scheme_.points.emplace(exercise.name, exercise.points);
      } else if (exercise.is_warm_up) {
        scheme_.points.erase(exercise.name);
        scheme_.speed.exercises.erase(exercise.name);
      }
    }
  }

  void read_seed(const toml::node& node) {
    const std::int64_t seed = node.value_exact<std::int64_t>().value_or(-1);
    if (seed < 0) {
      refuse(node.source(), "seed takes a whole number from 0 up, without quotation marks");
    }
    scheme_.seed = static_cast<std::uint64_t>(seed);
  }

  [[nodiscard]] Selection read_exercises(const toml::node& node) {
    constexpr std::string_view form =
        R"(exercises takes a list of one or more names, such as ["02", "reduce_sum"])";
    const toml::array* list = node.as_array();
    if (list == nullptr || list->empty()) {
      refuse(node.source(), form);
    }
    Selection named;
    for (const toml::node& entry : *list) {
      if (!entry.is_string()) {
        refuse(entry.source(), form);
      }
      for (const Exercise* exercise : select(entry.as_string()->get(), entry.source())) {
        named.push_back(exercise);
      }
    }
    return named;
  }

  void read_points(const toml::table& table) {
    std::map<std::string, double> by_lab;
    for (const auto& [key, value] : table) {
      const std::string selector(key.str());
      auto& points = course_.find(selector) != nullptr ? scheme_.points : by_lab;
      for (const Exercise* exercise : select(selector, key.source())) {
        if (!points.emplace(exercise->name, number(table, selector, 0, 1000).value_or(0)).second) {
          refuse(key.source(), fmt::format("the points of {} are given twice", exercise->name));
        }
      }
    }
    // An exercise's own entry stays.
    scheme_.points.merge(by_lab);
  }

  void read_weights(const toml::table& table) {
    allow_only(table, {"output", "safety", "efficiency"}, "[weights]");
    Weights& weights = scheme_.weights;
    weights.output = number(table, "output", 0.01, 1000).value_or(weights.output);
    weights.safety = number(table, "safety", 0, 1000).value_or(weights.safety);
    weights.efficiency = number(table, "efficiency", 0, 1000).value_or(weights.efficiency);
  }

  /// The least values keep a slip from failing right answers.
  void read_limits(const toml::table& table) {
    allow_only(table, {"device_seconds", "simulator_seconds", "wall_seconds", "memory_mib"},
               "[limits]");
    constexpr double day = 24 * 60 * 60;
    os::ProcessLimits& device = scheme_.limits.device;
    os::ProcessLimits& simulator = scheme_.limits.simulator;
    device.cpu_seconds = number(table, "device_seconds", 15, day).value_or(device.cpu_seconds);
    simulator.cpu_seconds =
        number(table, "simulator_seconds", 30, day).value_or(simulator.cpu_seconds);
    if (const std::optional<double> seconds = number(table, "wall_seconds", 30, day)) {
      device.wall_seconds = simulator.wall_seconds = *seconds;
    }
    if (const std::optional<double> mebibytes = number(table, "memory_mib", 512, 1048576)) {
      device.resident_bytes = simulator.resident_bytes = static_cast<std::size_t>(*mebibytes)
                                                         << 20U;
    }
  }

  void read_speed(const toml::table& table) {
    allow_only(table, {"device", "exercises", "share", "full", "none"}, "[speed]");
    SpeedRule& speed = scheme_.speed;
    speed.device = trim(table["device"].value_or(std::string()));
    if (speed.device.empty()) {
      refuse(
          table.source(),
          R"([speed] needs a device, such as device = "H100": a part of its name in "gpulab devices")");
    }
    const toml::node* exercises = table.get("exercises");
    if (exercises == nullptr) {
      refuse(table.source(), R"([speed] needs the exercises to time, such as exercises = ["11"])");
    }
    for (const Exercise* exercise : read_exercises(*exercises)) {
      if (!exercise->form.has_kernels) {
        refuse(exercises->source(), exercise->name + " is host code, and only kernels are timed");
      }
      speed.exercises.insert(exercise->name);
    }
    speed.share = number(table, "share", 1, 90).value_or(speed.share);
    speed.full = number(table, "full", 0.1, 1000).value_or(speed.full);
    speed.none = number(table, "none", 0.1, 10000).value_or(speed.none);
    if (speed.none <= speed.full) {
      refuse(table.source(), fmt::format("none is {}, and must be more than full, which is {}",
                                         speed.none, speed.full));
    }
  }

  const Course& course_;
  Scheme scheme_;
  /// The exercises that the file gives by their own names.
  std::set<std::string> named_;
};

}  // namespace

Scheme read_course_file(const Course& course, const os::Path& path) {
  const os::Path file = path.empty() ? course.root() / tree_course_file : path;
  return path.empty() && !std::filesystem::exists(file) ? Scheme{}
                                                        : CourseFileReader(course, file).read();
}

os::Path own_folder_in(const os::Path& course_file) {
  const TomlReader reader(course_file);
  const toml::table file = reader.parse();
  const toml::node* node = file.get("labs");
  if (node == nullptr) {
    return {};
  }
  const std::string name = node->value_or(std::string());
  if (name.empty()) {
    reader.refuse(node->source(),
                  R"(labs takes the folder of your own labs, such as labs = "my-course")"
                  "\nTo choose among the labs, use the key exercises.");
  }
  return course_file.parent_path() / name;
}

}  // namespace gpulab
