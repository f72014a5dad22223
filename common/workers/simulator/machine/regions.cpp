#include "workers/simulator/machine/regions.hpp"

#include <algorithm>
#include <cstring>
#include <map>

namespace gpulab::simulator {

Regions::Regions(const Kernel& kernel, const Plan& plan, const Step& launch,
                 std::vector<Storage>& buffers)
    : launch_(launch), regions_(kernel.objects.size()), by_parameter_(launch.arguments.size()) {
  std::map<std::size_t, uint> by_buffer;
  for (uint id = 0; id < regions_.size(); ++id) {
    const Object& object = kernel.objects[id];
    Region& region = regions_[id];
    region = {.object = &object, .id = id, .space = object.variable.space};
    region.written = object.written;
    const Argument* argument =
        object.parameter == none ? nullptr : &launch.arguments.at(object.parameter);
    if (argument != nullptr) {
      by_parameter_[object.parameter] = id;
    }

    if (argument != nullptr && argument->kind == Argument::Kind::buffer) {
      // Of two parameters that get one buffer, the first stands for both.
      const uint first = by_buffer.try_emplace(argument->buffer, id).first->second;
      by_parameter_[object.parameter] = first;
      regions_[first].written = regions_[first].written || object.written;
      attach(region, plan.buffers.at(argument->buffer), buffers.at(argument->buffer));
    } else if (region.space == Space::local) {
      allocate(region, argument != nullptr ? argument->local_bytes : object.variable.bytes, 1);
    } else if (region.space == Space::private_memory) {
      allocate(region, object.variable.bytes, volume(launch.range.local));
      region.stride = region.bytes;
    } else if (argument != nullptr) {
      // The host has given a null buffer.
      by_parameter_[object.parameter] = 0;
    } else {
      region.bytes = object.initial.size();
      region.data = own_.emplace_back(Storage{object.initial}).bytes.data();
    }
  }
}

void Regions::allocate(Region& region, std::size_t bytes, std::size_t copies) {
  if (bytes == 0) {
    return;
  }
  Storage& storage =
      own_.emplace_back(Storage{Bytes(bytes * copies), std::vector<ByteState>(bytes * copies)});
  region.bytes = bytes;
  region.copies = copies;
  region.data = storage.bytes.data();
  region.states = storage.states.data();
  renewed_.emplace_back(&region, &storage);
}

void Regions::attach(Region& region, const Buffer& buffer, Storage& storage) {
  region.bytes = storage.bytes.size();
  region.data = storage.bytes.data();
  region.states = storage.states.empty() ? nullptr : storage.states.data();
  region.uses = storage.uses.empty() ? nullptr : storage.uses.data();
  region.read_only = buffer.read_only;
  region.image = buffer.image.kind == ImageFormat::Kind::none ? nullptr : &buffer.image;
}

std::size_t Regions::begin_group() {
  std::size_t renewed = 0;
  for (const auto& [region, storage] : renewed_) {
    const std::size_t bytes = storage->bytes.size();
    const uint parameter = region->object->parameter;
    const bool is_argument = parameter != none && region->space == Space::private_memory;
    std::memset(region->data, 0, bytes);
    std::memset(region->states,
                static_cast<int>(is_argument ? ByteState::set : ByteState::never_written), bytes);
    for (std::size_t copy = 0; is_argument && copy < bytes; copy += region->stride) {
      const Bytes& value = launch_.arguments[parameter].value;
      std::copy_n(value.begin(), std::min(value.size(), region->stride), region->data + copy);
    }
    renewed += bytes;
  }
  return renewed;
}

}  // namespace gpulab::simulator
