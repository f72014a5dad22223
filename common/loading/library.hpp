#pragma once

#include "course/course.hpp"

// A definition that is not built in becomes a shared library, which the program loads. All here
// throws `std::runtime_error`, with a reason that can follow "the definition is at fault:".

namespace gpulab {

/// Compiles the exercise's source, unless the cache has the result, and runs its `define`.
/// Of `exercise` it needs only what says where its files lie.
Exercise define_from_source(const Course& course, const Exercise& exercise);

/// Runs the `define` in a library.
Exercise define_from_library(const os::Path& library);

/// The bytes of the exercise's library for an exam, which has no source, no names and no hints.
std::string sealed_library(const Course& course, const Exercise& exercise);

}  // namespace gpulab
