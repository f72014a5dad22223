#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab::os {

using Path = std::filesystem::path;

/// Reads at most `most_bytes`. Throws `std::system_error` with the path in its message.
std::string read_file(const Path& path, std::size_t most_bytes = std::string::npos);

/// Makes the folders on the way. A reader sees the old content or the new, never a part,
/// unless the path is a link or a device, which is written in place.
void write_file(const Path& path, std::string_view content);

/// Takes the next part of a text.
using TextSink = std::function<void(std::string_view)>;

/// The same for a content that is too large to be held whole.
void write_file_in_parts(const Path& path, const std::function<void(const TextSink&)>& produce);

/// Makes the folder if need be, and proves that a file can be written in it.
void require_writable_folder(const Path& folder);

/// The sorted entries of a folder; none if it does not exist.
std::vector<Path> list_folder(const Path& folder);

/// Whether the path is the folder or lies below it, once links are followed. Neither need exist.
bool lies_within(const Path& path, const Path& folder);

/// The path as a user would type it here: relative if it lies below the current folder.
std::string display_path(const Path& path);

}  // namespace gpulab::os
