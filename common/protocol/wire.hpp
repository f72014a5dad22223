#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "protocol/messages.hpp"

// A message is a length-prefixed CBOR header, then each of its buffers raw and length-prefixed.

namespace gpulab {

using MessageSink = std::function<void(std::string_view)>;
/// Fills all of the bytes, or throws.
using MessageSource = std::function<void(void* bytes, std::size_t count)>;

// These pass each buffer on from where it lies.
void write_job(const Job& job, const MessageSink& write);
void write_reply(const Reply& reply, const MessageSink& write);
Job read_job(const MessageSource& read);

std::string encode(const Job& job);
std::string encode(const Reply& reply);

/// Throws if it is cut short or damaged.
Job decode_job(std::string_view bytes);
/// Stops at the first message that is cut short or damaged: a kernel can trample its worker.
std::vector<Reply> decode_replies(std::string_view bytes);

}  // namespace gpulab
