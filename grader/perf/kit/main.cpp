#include <cstdio>
#include <map>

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
    benchmarks.at(arguments[1])(course, course.select({arguments + 2, arguments + count}));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
