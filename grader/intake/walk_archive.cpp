#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <memory>

#include "base/archive/utf8_locale.hpp"
#include "base/text/text.hpp"
#include "grader/intake/entries.hpp"
#include "grader/intake/limits.hpp"

namespace gpulab {
namespace {

class ArchiveReader {
 public:
  ArchiveReader(int descriptor, std::string label, PackedBy packer)
      : descriptor_(descriptor), label_(std::move(label)), limited_(packer == PackedBy::student) {
    // By its table of contents alone, since a zip that was cut short would pass for a smaller one.
    archive_read_support_format_zip_seekable(archive_.get());
    archive_read_support_format_tar(archive_.get());
    choose_compression();
    archive_read_set_callback_data(archive_.get(), this);
    archive_read_set_read_callback(archive_.get(), fetch);
    archive_read_set_seek_callback(archive_.get(), seek);
    if (lseek(descriptor, 0, SEEK_SET) != 0 || archive_read_open1(archive_.get()) != ARCHIVE_OK) {
      throw Refused(label_ + " is damaged, or is not a zip or tar archive");
    }
  }

  /// Nothing at the end.
  archive_entry* next() {
    archive_entry* header = nullptr;
    const int status = archive_read_next_header(archive_.get(), &header);
    if (list_is_too_long()) {
      throw Refused(label_ + " holds too many files");
    }
    listed_ = true;
    if (status == ARCHIVE_EOF) {
      return nullptr;
    }
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
      refuse_as_damaged(label_);
    }
    // A tar's headers can be made huge, and no file's size tells of them.
    if (limited_ && archive_filter_bytes(archive_.get(), 0) >
                        static_cast<la_int64_t>(intake_limits::unpacked_bytes)) {
      throw Refused(label_ + " unpacks to more than 1 GiB");
    }
    return header;
  }

  void read(const std::string& shown_as, const ByteSink& sink) {
    std::string piece(buffer_.size(), '\0');
    la_ssize_t got = 0;
    do {
      got = archive_read_data(archive_.get(), piece.data(), piece.size());
      if (got < 0) {
        refuse_as_damaged(shown_as);
      }
    } while (got > 0 && sink({piece.data(), static_cast<std::size_t>(got)}));
  }

 private:
  /// Left to itself, libarchive would undo layer upon layer, with no limit on those in between.
  void choose_compression() {
    std::string start(6, '\0');
    if (pread(descriptor_, start.data(), start.size(), 0) < 0) {
      throw Refused(label_ + " cannot be read");
    }
    for (const char* mark : {"7z\xBC\xAF", "Rar!", "\x28\xB5\x2F\xFD"}) {
      if (start.starts_with(mark)) {
        throw UnreadFormat(label_ + " is a 7z, RAR or zstd archive, and only zip and tar are read");
      }
    }
    const int filter = start.starts_with("\x1F\x8B")   ? ARCHIVE_FILTER_GZIP
                       : start.starts_with("BZh")      ? ARCHIVE_FILTER_BZIP2
                       : start.starts_with("\3757zXZ") ? ARCHIVE_FILTER_XZ
                                                       : ARCHIVE_FILTER_NONE;
    if (filter == ARCHIVE_FILTER_GZIP) {
      require_sound_gzip();
    }
    if (filter != ARCHIVE_FILTER_NONE &&
        archive_read_append_filter(archive_.get(), filter) != ARCHIVE_OK) {
      throw Refused(label_ + " is compressed in a way that this system's libarchive cannot read");
    }
  }

  /// libarchive does not look at gzip's checksum, so a damaged answer would be graded.
  void require_sound_gzip() {
    lseek(descriptor_, 0, SEEK_SET);
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(
        gzdopen(fcntl(descriptor_, F_DUPFD_CLOEXEC, 0), "rb"), gzclose);
    int got = file ? 1 : -1;
    for (std::uint64_t bytes = 0; got > 0; bytes += buffer_.size()) {
      if (limited_ && bytes > intake_limits::unpacked_bytes) {
        throw Refused(label_ + " unpacks to more than 1 GiB");
      }
      got = gzread(file.get(), buffer_.data(), static_cast<unsigned>(buffer_.size()));
    }
    int fault = Z_OK;
    if (got < 0 || (gzerror(file.get(), &fault) != nullptr && fault != Z_OK)) {
      throw Refused(label_ + " is damaged (it fails gzip's test)");
    }
  }

  /// libarchive holds a zip's whole table of contents before it shows the first entry.
  [[nodiscard]] bool list_is_too_long() const {
    constexpr std::uint64_t bytes_for_an_entry = 320;
    return limited_ && !listed_ && fetched_ > intake_limits::entries * bytes_for_an_entry;
  }

  [[noreturn]] void refuse_as_damaged(const std::string& what) const {
    const char* reason = archive_error_string(archive_.get());
    throw Refused(reason == nullptr ? what + " is damaged"
                                    : fmt::format("{} is damaged ({})", what, trim(reason)));
  }

  static la_ssize_t fetch(archive* /*unused*/, void* reader, const void** bytes) {
    ArchiveReader& self = *static_cast<ArchiveReader*>(reader);
    *bytes = self.buffer_.data();
    self.fetched_ += self.buffer_.size();
    return self.list_is_too_long()
               ? -1
               : ::read(self.descriptor_, self.buffer_.data(), self.buffer_.size());
  }

  static la_int64_t seek(archive* /*unused*/, void* reader, la_int64_t offset, int whence) {
    const off_t place = lseek(static_cast<ArchiveReader*>(reader)->descriptor_, offset, whence);
    return place < 0 ? ARCHIVE_FATAL : place;
  }

  Utf8Locale locale_;
  int descriptor_;
  std::string label_;
  bool limited_;
  bool listed_ = false;
  std::uint64_t fetched_ = 0;
  std::array<char, 65536> buffer_{};
  std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(),
                                                                  archive_read_free};
};

Entry describe_entry(archive_entry* header, std::string_view name, const std::string& encoding) {
  Entry entry{.path = parse_entry_path(name.substr(0, intake_limits::path_bytes), encoding),
              .in_archive = true,
              .size = static_cast<std::uint64_t>(archive_entry_size(header))};
  const auto type = archive_entry_filetype(header);
  if (type == AE_IFDIR || name.ends_with('\\')) {
    entry.kind = Entry::Kind::folder;
  } else if (type != AE_IFREG || archive_entry_hardlink(header) != nullptr) {
    entry.kind = Entry::Kind::link;
  }
  if (name.size() > intake_limits::path_bytes) {
    entry.fault = fmt::format("has a path of more than {} bytes", intake_limits::path_bytes);
  } else if (archive_entry_is_encrypted(header) != 0) {
    entry.fault = "is encrypted";
  }
  return entry;
}

}  // namespace

void walk_archive(int descriptor, const std::string& label, PackedBy packer,
                  const EntryVisitor& visit, const std::string& name_encoding) {
  ArchiveReader reader(descriptor, label, packer);
  while (archive_entry* header = reader.next()) {
    const char* name = archive_entry_pathname(header);
    if (name == nullptr) {
      throw Refused(label + " is damaged (a file's name cannot be read)");
    }
    Entry entry = describe_entry(header, name, name_encoding);
    entry.read = [&](const std::string& shown_as, const ByteSink& sink) {
      reader.read(shown_as, sink);
    };
    visit(entry);
  }
}

}  // namespace gpulab
