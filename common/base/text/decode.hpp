#pragma once

#include <string>
#include <string_view>

namespace gpulab {

/// A text file as editors save it, turned into UTF-8 with line feeds and no byte-order mark.
/// UTF-16 is told by its mark or its zero bytes; what is not UTF-8 is read as Windows-1250.
std::string decode_text(std::string_view bytes);

/// `encoding` is iconv's name. A unit that it does not define becomes a question mark.
std::string to_utf8(std::string_view bytes, const std::string& encoding, std::size_t unit_bytes);

}  // namespace gpulab
