#pragma once

#include <string>
#include <string_view>
#include <vector>

// File names, as students, their systems and their archivers spell them.

namespace gpulab {

struct EntryPath {
  /// Printable UTF-8, and none is empty or ".".
  std::vector<std::string> parts;
  /// It is absolute, or has a "..". An absolute path's first part is "..", too.
  bool escapes = false;
  bool is_utf8 = true;
};

constexpr const char* usual_name_encoding = "CP852";

/// Either slash parts folders. What is not UTF-8 is read in `encoding`, which is iconv's name.
EntryPath parse_entry_path(std::string_view bytes,
                           const std::string& encoding = usual_name_encoding);

/// What systems and editors leave behind: .git, .DS_Store, __MACOSX, ._reduce_sum.cl.
bool is_clutter(std::string_view name);

/// The name that a file had before it was copied, uploaded or saved as text, in lower case:
/// "reduce_sum.cl" for "Reduce_Sum (1).cl", "reduce_sum-1.cl" and "reduce_sum.cl.txt".
std::string original_name(std::string_view name);

/// The name without its ending if that is an archive's, and otherwise nothing.
std::string archive_stem(std::string_view name);

/// An id for each name: safe as a file's name on any system, and like no other in any letter case.
std::vector<std::string> unique_ids(const std::vector<std::string>& names);

}  // namespace gpulab
