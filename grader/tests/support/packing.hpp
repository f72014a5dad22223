#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/archive/utf8_locale.hpp"

namespace gpulab::test {

struct PackedFile {
  std::string path;
  /// For a link, where it leads.
  std::string content{};
  bool is_link = false;
};
using PackedFiles = std::vector<PackedFile>;

enum class Packing : std::uint8_t {
  zip,
  /// The names' bytes as they are, with no flag for UTF-8.
  old_zip,
  stored_zip,
  encrypted_zip,
  tar,
  tar_gz,
  tar_bz2,
  tar_xz,
};

/// Packs whatever names it is given, as no archiver would.
inline std::string pack(const PackedFiles& files, Packing packing = Packing::zip) {
  std::optional<Utf8Locale> locale;
  if (packing != Packing::old_zip) {
    locale.emplace();
  }
  archive* writer = archive_write_new();
  if (packing < Packing::tar) {
    archive_write_set_format_zip(writer);
  } else {
    archive_write_set_format_pax_restricted(writer);
  }
  const std::map<Packing, int> filters{{Packing::tar_gz, ARCHIVE_FILTER_GZIP},
                                       {Packing::tar_bz2, ARCHIVE_FILTER_BZIP2},
                                       {Packing::tar_xz, ARCHIVE_FILTER_XZ}};
  if (filters.contains(packing)) {
    archive_write_add_filter(writer, filters.at(packing));
  } else if (packing == Packing::stored_zip) {
    archive_write_set_options(writer, "zip:compression=store");
  } else if (packing == Packing::encrypted_zip) {
    archive_write_set_options(writer, "zip:encryption=zipcrypt");
    archive_write_set_passphrase(writer, "titok");
  }
  std::string bytes;
  archive_write_set_bytes_per_block(writer, 0);
  archive_write_open(
      writer, &bytes, nullptr,
      [](archive* /*unused*/, void* target, const void* piece, std::size_t size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(piece), size);
        return static_cast<la_ssize_t>(size);
      },
      nullptr);
  for (const PackedFile& file : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, file.path.c_str());
    archive_entry_set_mode(entry, (file.is_link ? AE_IFLNK : AE_IFREG) | 0644);
    if (file.is_link) {
      archive_entry_set_symlink(entry, file.content.c_str());
    } else {
      archive_entry_set_size(entry, static_cast<la_int64_t>(file.content.size()));
    }
    EXPECT_EQ(archive_write_header(writer, entry), ARCHIVE_OK) << file.path;
    if (!file.is_link) {
      archive_write_data(writer, file.content.data(), file.content.size());
    }
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes;
}

/// The files of a sound zip, by path.
inline std::map<std::string, std::string> unpack(const std::string& bytes) {
  const Utf8Locale locale;
  std::map<std::string, std::string> files;
  archive* reader = archive_read_new();
  archive_read_support_format_zip_seekable(reader);
  EXPECT_EQ(archive_read_open_memory(reader, bytes.data(), bytes.size()), ARCHIVE_OK);
  for (archive_entry* entry = nullptr; archive_read_next_header(reader, &entry) == ARCHIVE_OK;) {
    std::string& content = files[archive_entry_pathname(entry)];
    content.resize(static_cast<std::size_t>(archive_entry_size(entry)));
    EXPECT_EQ(archive_read_data(reader, content.data(), content.size()), archive_entry_size(entry));
  }
  archive_read_free(reader);
  return files;
}

}  // namespace gpulab::test
