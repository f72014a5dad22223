#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

/// In hexadecimal, as sha256sum prints it.
std::string sha256_of(std::string_view bytes);

/// The SHA-256 of a list of texts, in hexadecimal. No student can find two lists with one digest,
/// not even by moving the border between two parts.
std::string digest_of(const std::vector<std::string_view>& parts);

}  // namespace gpulab
