#include <cstdio>
#include <map>

#include "base/text/text.hpp"
#include "grader/perf/kit/benchmarks.hpp"

int main(int count, char** arguments) {
  using namespace gpulab;
  try {
    const std::map<std::string, decltype(&time_checks)> benchmarks{
        {"simulation", time_simulation},
        {"checks", time_checks},
        {"findings", time_findings},
        {"grading", time_grading},
        {"class-sizes", time_class_sizes}};
    if (count < 2 || !benchmarks.contains(arguments[1])) {
      std::fputs("usage: kit-bench simulation|checks|findings|grading|class-sizes [SELECTOR...]\n",
                 stderr);
      return 2;
    }
    const Course course = Course::built_in();
    Selection selection = course.select({arguments + 2, arguments + count});
    // The minimal program that times are compared with takes no images.
    std::erase_if(selection, [](const Exercise* exercise) {
      return contains(join(exercise->kernels, " "), "image2d_t");
    });
    benchmarks.at(arguments[1])(course, selection);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
