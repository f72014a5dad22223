#include <cstdio>
#include <map>

#include "grader/bench/benchmarks.hpp"
#include "grader/bench/stopwatch.hpp"

int main(int count, char** arguments) {
  using namespace gpulab;
  try {
    const std::map<std::string, decltype(&time_checks)> benchmarks{
        {"checks", time_checks}, {"grading", time_grading}, {"class-sizes", time_class_sizes}};
    if (count < 2 || !benchmarks.contains(arguments[1])) {
      std::fputs("usage: kit-bench checks|grading|class-sizes [SELECTOR...]\n", stderr);
      return 2;
    }
    const Course course = Course::built_in();
    benchmarks.at(arguments[1])(
        course, kernel_exercises(course.select({arguments + 2, arguments + count})));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
