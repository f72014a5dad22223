#include "base/text/decode.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"

namespace gpulab {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

std::string transcode(std::string_view bytes) {
  const auto zero_at = [&](std::size_t index) { return bytes.size() > index && bytes[index] == 0; };
  if (bytes.starts_with("\xFF\xFE") || (zero_at(1) && zero_at(3) && !zero_at(0))) {
    return to_utf8(bytes, "UTF-16LE", 2);
  }
  if (bytes.starts_with("\xFE\xFF") || (zero_at(0) && zero_at(2) && !zero_at(1))) {
    return to_utf8(bytes, "UTF-16BE", 2);
  }
  bytes.remove_prefix(bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0);
  return is_utf8(bytes) ? std::string(bytes) : to_utf8(bytes, "WINDOWS-1250", 1);
}

}  // namespace

std::string to_utf8(std::string_view bytes, const std::string& encoding, std::size_t unit_bytes) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw std::runtime_error("this system's iconv cannot read " + encoding);
  }
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string text(bytes.size() * 3, '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  std::size_t from_left = bytes.size();
  std::size_t to_left = text.size();
  while (iconv(converter.get(), &from, &from_left, &to, &to_left) == SIZE_MAX) {
    const std::size_t skipped = std::min(unit_bytes, from_left);
    from += skipped;
    from_left -= skipped;
    *to++ = '?';
    --to_left;
  }
  text.resize(text.size() - to_left);
  return text;
}

std::string decode_text(std::string_view bytes) {
  std::string text = transcode(bytes);
  while (text.starts_with(utf8_mark)) {
    text.erase(0, utf8_mark.size());
  }
  // Old DOS editors end a file with Ctrl-Z, and a CRLF file converted twice has CR CR LF.
  if (text.ends_with('\x1A')) {
    text.pop_back();
  }
  for (const std::string_view line_end : {"\r\r\n", "\r\n", "\r"}) {
    text = replace_all(std::move(text), line_end, "\n");
  }
  if (!text.ends_with('\n')) {
    text += '\n';
  }
  return text;
}

}  // namespace gpulab
