#include "loading/library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/utsname.h>

#include <algorithm>
#include <stdexcept>

#include "base/text/text.hpp"
#include "course/definition_file.hpp"
#include "loading/interface.hpp"
#include "run/cpp_answer.hpp"

namespace gpulab {
namespace {

std::uint64_t fingerprint_of(const FileTexts& files) {
  std::string all;
  for (const auto& [path, text] : files) {
    all += fmt::format("{} {}\n{}", path, text.size(), text);
  }
  return fingerprint(all);
}

std::uint64_t interface_version() {
  static const std::uint64_t version = fingerprint_of(exercise_interface());
  return version;
}

/// The first messages name the cause, and the others mostly follow from it.
std::string first_messages(const std::string& errors) {
  constexpr std::size_t most_lines = 20;
  std::vector<std::string> lines = split_lines(errors);
  if (lines.size() > most_lines) {
    lines.resize(most_lines);
    lines.emplace_back("...");
  }
  return join(lines, "\n");
}

/// Compiles in a copy that holds only the files which a handout would get. So what compiles here
/// also compiles for the students, and the revision covers every file that was read.
class LibraryBuild {
 public:
  LibraryBuild(const Course& course, const Exercise& exercise, std::vector<std::string> options)
      : home_(exercise.home()),
        unit_(DefinitionFile{exercise.lab, exercise.name}.path()),
        options_(std::move(options)) {
    const os::Path lab = os::Path("labs") / exercise.lab;
    for (const os::Path& folder : {lab, lab / "definition"}) {
      for (const os::Path& path : os::list_folder(home_ / folder)) {
        const bool is_header =
            path.extension() == ".hpp" || (path.extension() == ".h" && folder == lab);
        if (is_header && std::filesystem::is_regular_file(path)) {
          files_[folder / path.filename()] = os::read_file(path);
        }
      }
    }
    for (const auto& [name, text] : course.headers()) {
      files_["kernels/" + name] = text;
    }
    files_[unit_] = os::read_file(course.definition_path(exercise)) + entry_for(exercise.name);
  }

  [[nodiscard]] std::uint64_t revision() const { return fingerprint_of(files_); }

  /// The path holds while this object lives.
  os::Path library() {
    const std::string name = cached_name();
    for (const os::Path& cache : cache_folders()) {
      if (std::error_code unreadable; std::filesystem::exists(cache / name, unreadable)) {
        return cache / name;
      }
    }
    os::Path made = compile();
    for (const os::Path& cache : cache_folders()) {
      try {
        os::write_file(cache / name, os::read_file(made));
        return cache / name;
      } catch (const std::system_error&) {
        // This folder is read-only or full.
      }
    }
    return made;
  }

 private:
  static std::string entry_for(const std::string& name) {
    return fmt::format(
        "\n#line 1 \"the kit's call of gpulab::labs::{0}::define\"\n"
        "#pragma GCC visibility push(default)\n"
        "extern \"C\" unsigned long long gpulab_interface() {{ return {1}ULL; }}\n"
        "extern \"C\" void gpulab_define(gpulab::Exercise& exercise) {{\n"
        "  exercise = gpulab::labs::{0}::define();\n}}\n",
        name, interface_version());
  }

  /// Machines of several kinds may share a home folder.
  [[nodiscard]] std::string cached_name() const {
    utsname system{};
    uname(&system);
    return fmt::format("definitions/{:016x}.so",
                       fingerprint(fmt::format("{} {} {} {}", revision(), join(options_, " "),
                                               std::string(system.machine), __VERSION__)));
  }

  os::Path compile() {
    const os::Path& top = scratch_.emplace().path();
    for (const FileTexts& files : {exercise_interface(), files_}) {
      for (const auto& [path, text] : files) {
        os::write_file(top / path, text);
      }
    }
    os::Path made = top / "definition.so";
    // As the kit's own build does, so that a seed gives the same cases either way. Hidden names
    // cannot be mixed up with those of another lab.
    std::vector<std::string> command = compile_command(
        {"-O1", "-ffp-contract=off", "-fvisibility=hidden", "-DFMT_HEADER_ONLY", "-g0", "-w",
         "-shared", "-iquote", top / "common", top / unit_, "-o", made});
    command.insert(command.end(), options_.begin(), options_.end());
    const os::ProcessResult result = run_tool(command, top);
    if (result.ending != os::Ending::exited || result.code != 0) {
      const std::string errors =
          replace_all(result.errors, (top / "labs").string(), os::display_path(home_ / "labs"));
      throw std::runtime_error("it does not compile\n" +
                               first_messages(replace_all(errors, (top / "").string(), "")));
    }
    return made;
  }

  os::Path home_;
  std::string unit_;
  std::vector<std::string> options_;
  FileTexts files_;
  std::optional<os::ScratchFolder> scratch_;
};

Hints all_hints_of(const Exercise& exercise) {
  Hints hints = exercise.hints;
  for (const Limit& limit : exercise.budget.value_or(Budget{}).limits) {
    hints.insert(hints.end(), limit.hints.begin(), limit.hints.end());
  }
  return hints;
}

/// The compiler may keep a text whole, or put it in instructions, 8 bytes at a time.
bool shows_text(const std::string& code, const std::string& text) {
  constexpr std::size_t piece = 8;
  std::size_t shown = 0;
  std::size_t end = 0;
  for (std::size_t start = 0; start + piece <= text.size(); ++start) {
    if (contains(code, text.substr(start, piece))) {
      shown += start + piece - std::max(start, end);
      end = start + piece;
    }
  }
  // A few words may be there for another reason, as in the title.
  return shown >= 2 * piece && 4 * shown >= 3 * text.size();
}

}  // namespace

Exercise define_from_library(const os::Path& library) {
  // It is never closed, since the exercise points to its functions.
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) {
    throw std::runtime_error(fmt::format("it cannot be loaded on this machine\n{}", dlerror()));
  }
  const auto version =
      reinterpret_cast<unsigned long long (*)()>(dlsym(handle, "gpulab_interface"));
  const auto define = reinterpret_cast<void (*)(Exercise&)>(dlsym(handle, "gpulab_define"));
  if (version == nullptr || define == nullptr || version() != interface_version()) {
    throw std::runtime_error(
        os::display_path(library) +
        " was made for another version of gpulab\nUse the ./gpulab that came with it.");
  }
  Exercise exercise;
  define(exercise);
  return exercise;
}

Exercise define_from_source(const Course& course, const Exercise& exercise) {
  LibraryBuild build(course, exercise, {});
  Exercise defined = define_from_library(build.library());
  defined.revision = build.revision();
  return defined;
}

std::string sealed_library(const Course& course, const Exercise& exercise) {
  if (exercise.origin == Origin::sealed) {
    return os::read_file(course.definition_path(exercise));
  }
  LibraryBuild build(course, exercise,
                     {"-DGPULAB_WITHOUT_HINTS", "-s", "-ffunction-sections", "-fdata-sections",
                      "-Wl,--gc-sections"});
  std::string bytes = os::read_file(build.library());
  for (const std::string& hint : all_hints_of(exercise)) {
    if (shows_text(bytes, hint)) {
      throw std::runtime_error(
          "a hint would stay readable in the exam\nWrite each hint in quotation marks, directly "
          "inside .hints = {...}. This one stayed: " +
          hint);
    }
  }
  return bytes;
}

}  // namespace gpulab
