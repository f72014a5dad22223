#include "protocol/sanitize/channel.hpp"

#include "base/os/local_socket.hpp"
#include "protocol/record/as_json.hpp"
#include "protocol/wire.hpp"

namespace gpulab::sanitize {

using nlohmann::json;

template <class T>
void to_json(json& out, const Wired<T>& part) {
  if constexpr (std::is_same_v<T, Plan>) {
    out = encode(Job{.source = {}, .kernels = {}, .runs = {{.lent = &part}}});
  } else {
    out = encode(Reply{static_cast<const T&>(part)});
  }
}

template <class T>
void from_json(const json& in, Wired<T>& part) {
  const auto& bytes = in.get_ref<const std::string&>();
  if constexpr (std::is_same_v<T, Plan>) {
    part = {decode_job(bytes).runs.at(0).plan};
  } else {
    part = {std::get<T>(std::move(decode_replies(bytes).at(0)))};
  }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, journal_socket, simulator_socket, kernels,
                                   most_launches, traces)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Unit, text, options, folder, headers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ListedFile, path, text, lines_before)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Compile, program, units, released)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Listing, program, obstacle, files, build, site)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Simulate, program, plan, traced)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Advance, kernel, groups_done, groups)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Extent, begin, end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Footprint, reads, writes, changed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Simulated, obstacle, footprints, misfits, printed, outcome)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Frame, module, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stack, frames)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Made, object, noun, site, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Released, object)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Misuse, title, advice, site, is_error, lacks_wait)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckedLaunch, program, site, plan, outcome)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UncheckedLaunch, kernel, reason, site)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OrderUnknown, reason)
void to_json(json& /*out*/, const Ended& /*message*/) {}
void from_json(const json& /*in*/, Ended& /*message*/) {}

namespace {

template <std::size_t Index = 0>
Message message_from(std::size_t index, const json& content) {
  if constexpr (Index == std::variant_size_v<Message>) {
    throw std::runtime_error("a message is of no known kind");
  } else {
    return index == Index ? Message(content.get<std::variant_alternative_t<Index, Message>>())
                          : message_from<Index + 1>(index, content);
  }
}

}  // namespace

std::string encode_settings(const Settings& settings) {
  return json(settings).dump(-1, ' ', false, json::error_handler_t::replace);
}

Settings decode_settings(const std::string& text) { return json::parse(text).get<Settings>(); }

void Channel::send(const Message& message) const {
  json both = json::array({message.index()});
  both.push_back(std::visit([](const auto& content) { return json(content); }, message));
  send_frame(json::to_cbor(both));
}

void Channel::send_frame(std::span<const std::uint8_t> bytes) const {
  const std::uint64_t size = bytes.size();
  os::send_all(descriptor(), &size, sizeof size);
  os::send_all(descriptor(), bytes.data(), bytes.size());
}

Message Channel::receive() const {
  const json both = json::from_cbor(receive_frame());
  return message_from(both.at(0).get<std::size_t>(), both.at(1));
}

Bytes Channel::receive_frame() const {
  std::uint64_t size = 0;
  os::receive_all(descriptor(), &size, sizeof size);
  Bytes bytes(size);
  os::receive_all(descriptor(), bytes.data(), bytes.size());
  return bytes;
}

}  // namespace gpulab::sanitize
