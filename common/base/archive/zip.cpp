#include "base/archive/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <stdexcept>

#include "base/archive/utf8_locale.hpp"

namespace gpulab {
namespace {

la_ssize_t append_block(archive* /*writer*/, void* bytes, const void* block, std::size_t size) {
  static_cast<std::string*>(bytes)->append(static_cast<const char*>(block), size);
  return static_cast<la_ssize_t>(size);
}

}  // namespace

std::string zip_of(const ZipFiles& files) {
  const Utf8Locale locale;
  std::string bytes;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const auto require = [&](la_ssize_t outcome) {
    if (outcome < 0) {
      const char* reason = archive_error_string(writer.get());
      throw std::runtime_error(std::string("cannot make a zip file: ") +
                               (reason == nullptr ? "libarchive failed" : reason));
    }
  };
  require(archive_write_set_format_zip(writer.get()));
  require(archive_write_set_bytes_in_last_block(writer.get(), 1));
  require(archive_write_open(writer.get(), &bytes, nullptr, append_block, nullptr));
  for (const auto& [path, content] : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_filetype(entry.get(), AE_IFREG);
    archive_entry_set_perm(entry.get(), content.starts_with("#!") ? 0755 : 0644);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
    require(archive_write_header(writer.get(), entry.get()));
    require(archive_write_data(writer.get(), content.data(), content.size()));
  }
  require(archive_write_close(writer.get()));
  return bytes;
}

}  // namespace gpulab
