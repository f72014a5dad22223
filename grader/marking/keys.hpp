#pragma once

#include "check/checker.hpp"
#include "course/course.hpp"

// Digests of all that a verdict depends on. The device has its own, since a merge has no device.

namespace gpulab {

/// The program and its workers in `programs`, and the files of the tree that checks read.
std::string harness_digest(const Course& course, const os::Path& programs);

/// The harness and the settings, but for the device and the confinement.
std::string rules_digest(const std::string& harness, const CheckSettings& settings);

/// The device, and whether workers are confined. The same for two machines of one make.
std::string device_digest(const CheckSettings& settings);

/// The same for two files of one text, whatever their paths and encodings.
std::string check_key(const std::string& rules, const Exercise& exercise, const Source& source);

}  // namespace gpulab
