#include "tests/support/scratch_tree.hpp"

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "course/course.hpp"

namespace gpulab::test {

const char* const right_vector_add =
    "kernel void vector_add(global const float* p, global const float* q, global float* r, uint n) "
    "{\n"
    "  size_t i = get_global_id(0);\n"
    "  if (i < n)\n"
    "    r[i] = p[i] + q[i];\n"
    "}\n";

ScratchTree::ScratchTree() : root_(folder_.path() / "első labor") {
  // Written afresh, since a student may have filled in the real stubs.
  const Course course = Course::built_in();
  for (const Exercise& exercise : course.exercises()) {
    write(course.stub_path(exercise).lexically_relative(course.root()),
          exercise.is_repair() ? exercise.faulty_stub
                               : join(exercise.kernels, " {}\n") + " {\n  // TODO\n}\n");
    if (exercise.is_repair()) {
      write(course.stub_copy_path(exercise).lexically_relative(course.root()),
            exercise.faulty_stub);
    }
  }
  for (const auto& [name, text] : course.headers()) {
    write(os::Path("kernels") / name, text);
  }
}

os::Path ScratchTree::write(const os::Path& relative, std::string_view content) const {
  os::write_file(root_ / relative, content);
  return root_ / relative;
}

os::ProcessRequest ScratchTree::request(std::vector<std::string> arguments,
                                        Environment environment) const {
  arguments.insert(arguments.begin(), os::Path(os::own_executable()).replace_filename("gpulab"));
  // With a fixed time, the exports of two runs can be compared.
  environment.insert(
      {{"GPULAB_ROOT", root_}, {"GPULAB_DEVICE", "cpu"}, {"SOURCE_DATE_EPOCH", "1800000000"}});
  return {.command = std::move(arguments),
          .environment = std::move(environment),
          .limits = {.kept_bytes = std::size_t{16} << 20U}};
}

os::ProcessResult ScratchTree::run(std::vector<std::string> arguments,
                                   Environment environment) const {
  return os::run_process(request(std::move(arguments), std::move(environment)));
}

}  // namespace gpulab::test
