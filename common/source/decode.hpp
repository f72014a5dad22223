#pragma once

#include <string>
#include <string_view>

namespace gpulab {

/// A text file as editors save it, turned into UTF-8 with line feeds and no byte-order mark.
/// UTF-16 is told by its mark or its zero bytes; what is not UTF-8 is read as Windows-1250.
std::string decode_text(std::string_view bytes);

}  // namespace gpulab
