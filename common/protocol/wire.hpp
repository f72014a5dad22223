#pragma once

#include <string>
#include <string_view>

#include "protocol/messages.hpp"

// A message is a length-prefixed CBOR header, then each of its buffers raw and length-prefixed.

namespace gpulab {

std::string encode(const Job& job);
std::string encode(const Reply& reply);

Job decode_job(std::string_view bytes);
/// Stops at the first message that is cut short or damaged: a kernel can trample its worker.
std::vector<Reply> decode_replies(std::string_view bytes);

}  // namespace gpulab
