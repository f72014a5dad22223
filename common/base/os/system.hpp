#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace gpulab::os {

/// Empty if the variable is not set.
std::string environment_variable(const char* name);
/// Each as "NAME=value".
std::vector<std::string> own_environment();
/// A null value removes the variable.
void set_environment_variable(const char* name, const char* value);

bool is_terminal(std::FILE* stream);
bool is_root();
/// The cores that this process may use.
unsigned core_count();
std::size_t memory_bytes();
std::string own_executable();
/// The program's full path if PATH holds it, else nothing.
std::string find_program(const std::string& name);

}  // namespace gpulab::os
