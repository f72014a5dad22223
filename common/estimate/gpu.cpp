#include "estimate/gpu.hpp"

#include <nlohmann/json.hpp>

#include "base/text/unicode.hpp"
#include "course/installation.hpp"
#include "course/toml_reader.hpp"

namespace gpulab {
namespace {

constexpr int gpu_format = 1;
constexpr double largest_number = 1e12;

struct GpuField {
  const char* key;
  double Gpu::*member;
  double least;
};

constexpr std::array<GpuField, 7> gpu_fields{{
    {"compute_units", &Gpu::compute_units, 1},
    {"cache_bytes", &Gpu::cache_bytes, 1024},
    {"groups_per_unit", &Gpu::groups_per_unit, 1},
    {"items_per_unit", &Gpu::items_per_unit, 1},
    {"local_bytes_per_unit", &Gpu::local_bytes_per_unit, 1},
    {"launch", &Gpu::launch, 1},
    {"group_start", &Gpu::group_start, 0},
}};

std::vector<std::string> effort_keys() {
  std::vector<std::string> keys;
  keys.reserve(effort_count);
  for (std::size_t index = 0; index < effort_count; ++index) {
    keys.emplace_back(key_of(static_cast<Effort>(index)));
  }
  return keys;
}

class GpuReader : TomlReader {
 public:
  using TomlReader::parse;
  using TomlReader::TomlReader;

  [[nodiscard]] Gpu read(const toml::table& file) const {
    std::vector<std::string> keys{"format", "name", "prices", "delays", "solutions"};
    for (const GpuField& field : gpu_fields) {
      keys.emplace_back(field.key);
    }
    if (file["format"].value_or(0) > gpu_format) {
      refuse(file["format"].node()->source(), "this file is from a later gpulab");
    }
    allow_only(file, keys, "a GPU's file");

    Gpu gpu{.name = printable(trim(file["name"].value_or(std::string())))};
    require(!gpu.name.empty(), file, "a name in quotation marks");
    for (const auto& [key, member, least] : gpu_fields) {
      const std::optional<double> value = number(file, key, least, largest_number);
      require(value.has_value(), file, key);
      gpu.*member = value.value_or(0);
    }
    gpu.prices = read_efforts(file, "prices");
    gpu.delays = read_efforts(file, "delays");
    if (const toml::table* solutions = section(file, "solutions")) {
      for (const auto& [name, value] : *solutions) {
        gpu.solutions[std::string(name.str())] =
            number(*solutions, name.str(), 0, largest_number).value_or(0);
      }
    }
    return gpu;
  }

 private:
  void require(bool is_there, const toml::table& file, std::string_view what) const {
    if (!is_there) {
      refuse(file.source(),
             fmt::format("a GPU's file needs {}\n\"gpulab bench --calibrate\" writes one.", what));
    }
  }

  [[nodiscard]] Efforts read_efforts(const toml::table& file, const std::string& name) const {
    const toml::table* table = section(file, name);
    require(table != nullptr && !table->empty(), file, "a section [" + name + "]");
    const std::vector<std::string> keys = effort_keys();
    allow_only(*table, keys, "[" + name + "]");
    Efforts efforts;
    std::ranges::transform(keys, efforts.amounts.begin(), [&](const std::string& key) {
      return number(*table, key, 0, largest_number).value_or(0);
    });
    return efforts;
  }
};

std::string efforts_text(const Efforts& efforts) {
  std::string text;
  for (std::size_t index = 0; index < effort_count; ++index) {
    if (const double amount = efforts.amounts.at(index); amount > 0) {
      text += fmt::format("{} = {:.4g}\n", key_of(static_cast<Effort>(index)), amount);
    }
  }
  return text;
}

}  // namespace

std::string_view key_of(Effort effort) {
  constexpr auto keys = std::to_array<std::string_view>(
      {"integer",        "floating",       "double_precision", "special",     "division",
       "float_division", "transcendental", "access",           "barrier",     "idle",
       "local_pass",     "local_atomic",   "cache_pass",       "read_sector", "written_line",
       "memory_read",    "memory_write",   "scattered_piece",  "atomic",      "queued_atomic",
       "near_wait",      "far_wait",       "memory_wait"});
  static_assert(keys.size() == effort_count);
  return keys.at(static_cast<std::size_t>(effort));
}

os::Path own_gpu_path(const Course& course) {
  return (is_installed_kit(course) ? std::filesystem::current_path() : course.root()) / ".gpulab" /
         "own.gpu.toml";
}

Gpu shipped_gpu() {
  return GpuReader(os::Path("h100.gpu.toml")).read(toml::parse(std::string_view(shipped_gpu_file)));
}

Gpu choose_gpu(const Course& course, const std::string& file) {
  const os::Path path = file.empty() ? own_gpu_path(course) : os::Path(file);
  if (file.empty() && !std::filesystem::exists(path)) {
    return shipped_gpu();
  }
  const GpuReader reader(path);
  return reader.read(reader.parse());
}

std::string gpu_file_text(const Gpu& gpu) {
  // A string of JSON is one of TOML too.
  std::string text = fmt::format(
      "{} docs/estimate.md explains each number.\n"
      "format = {}\nname = {}\n",
      gpu_file_start, gpu_format, nlohmann::json(printable(gpu.name)).dump());
  for (const auto& [key, member, least] : gpu_fields) {
    const double value = std::max(gpu.*member, least);
    text += fmt::format("{} = {:.{}f}\n", key, value, least == 0 ? 3 : 0);
  }
  text += fmt::format("\n[prices]\n{}\n[delays]\n{}\n[solutions]\n", efforts_text(gpu.prices),
                      efforts_text(gpu.delays));
  for (const auto& [name, seconds] : gpu.solutions) {
    text += fmt::format("{} = {:.2e}\n", name, seconds);
  }
  return text;
}

}  // namespace gpulab
