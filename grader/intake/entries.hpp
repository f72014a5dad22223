#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>

#include "base/os/files.hpp"
#include "grader/intake/names.hpp"

// Folders and archives, walked alike. Nothing is unpacked under the name that an archive gives.

namespace gpulab {

/// What was handed in cannot be taken.
class Refused : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An archive of a kind that the kit does not read. It may hold anything, or nothing that matters.
class UnreadFormat : public Refused {
 public:
  using Refused::Refused;
};

/// Takes a file piece by piece, and says whether it wants more.
using ByteSink = std::function<bool(std::string_view)>;

struct Entry {
  /// A device or a pipe counts as a link.
  enum class Kind : std::uint8_t { file, folder, link };

  EntryPath path;
  Kind kind = Kind::file;
  bool in_archive = false;
  /// As an archive claims it.
  std::uint64_t size = 0;
  /// Why it cannot be read, if so: "is encrypted".
  std::string fault{};
  /// Good during the visit only. Throws `Refused`, which calls the file by the given name.
  std::function<void(const std::string&, const ByteSink&)> read{};
};

/// Says whether a folder's content is wanted. An archive shows it either way.
using EntryVisitor = std::function<bool(const Entry&)>;

/// Follows no link but one to a folder at the very top, and leaves out `skipped` and the output
/// folders of earlier runs.
void walk_folder(const os::Path& folder, const os::Path& skipped, const EntryVisitor& visit,
                 const std::string& name_encoding = usual_name_encoding);
bool is_output_folder(const os::Path& folder);

enum class PackedBy : std::uint8_t { instructor, student };

/// Reads zip and tar, plain or compressed. Throws `Refused`, which calls the archive `label`.
void walk_archive(int descriptor, const std::string& label, PackedBy packer,
                  const EntryVisitor& visit,
                  const std::string& name_encoding = usual_name_encoding);

}  // namespace gpulab
