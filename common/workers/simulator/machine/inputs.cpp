#include "workers/simulator/machine/inputs.hpp"

#include <algorithm>
#include <cstring>

#include "workers/simulator/analysis/fault_log.hpp"

namespace gpulab::simulator {

Inputs::Inputs(const Kernel& kernel, const Step& launch, Regions& regions, bool reversed)
    : kernel_(kernel), launch_(launch), regions_(regions), reversed_(reversed) {
  std::copy_if(kernel.inputs.begin(), kernel.inputs.end(), std::back_inserter(by_group_),
               [](const Input& input) { return input.kind >= Input::Kind::group_id; });
  const std::size_t items = volume(launch.range.local);
  for (std::size_t item = 0; item < items + warp_size; ++item) {
    const std::size_t present = std::min(item, items - 1);
    const Triple id = unflatten(reversed ? items - 1 - present : present, launch.range.local);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      local_ids_[axis].push_back(id[axis]);
    }
  }
}

std::uint64_t Inputs::shared_value(const Input& input) {
  const Range& range = launch_.range;
  const auto image = [&] {
    const ImageFormat* format = regions_[regions_.object_for(input.number)].image;
    return format == nullptr ? ImageFormat{} : *format;
  };
  switch (input.kind) {
    case Input::Kind::argument: {
      if (const uint object = regions_.object_for(input.number); object != 0) {
        return start_of(object);
      }
      const Bytes& value = launch_.arguments[input.number].value;
      const std::size_t start = std::size_t{input.part} * input.bytes;
      std::uint64_t bits = 0;
      if (start < value.size()) {
        std::memcpy(&bits, &value[start], std::min<std::size_t>(input.bytes, value.size() - start));
      }
      return bits;
    }
    case Input::Kind::image_size:
      return image().size.at(input.part);
    case Input::Kind::image_channel_type:
      return image().channel_type;
    case Input::Kind::image_channel_order:
      return image().channel_order;
    case Input::Kind::dimensions:
      return range.dimensions;
    case Input::Kind::global_size:
      return range.global.at(input.part);
    case Input::Kind::local_size:
      return range.local.at(input.part);
    case Input::Kind::group_count:
      return group_counts(range).at(input.part);
    case Input::Kind::global_offset:
      return range.offset.at(input.part);
    default:
      return input.number;
  }
}

void Inputs::begin_launch(Warp& warp) {
  for (const Input& input : kernel_.inputs) {
    const std::uint64_t shared = shared_value(input);
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      warp.set(input.target, lane, input.bytes,
               input.kind == Input::Kind::local_id ? local_ids_[input.part][warp.first_item + lane]
                                                   : shared);
    }
  }
}

void Inputs::begin_group(Warp& warp, const Triple& group_id) const {
  const Range& range = launch_.range;
  for (const Input& input : by_group_) {
    const uint axis = input.part;
    const std::uint64_t id =
        reversed_ ? group_counts(range)[axis] - 1 - group_id[axis] : group_id[axis];
    std::uint64_t* __restrict lanes = warp.lanes<std::uint64_t>(input.target);
    if (input.kind == Input::Kind::group_id) {
      std::fill_n(lanes, warp_size, id);
      continue;
    }
    const std::uint64_t first = range.offset[axis] + id * range.local[axis];
    const std::uint64_t* local_ids = &local_ids_[axis][warp.first_item];
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      lanes[lane] = first + local_ids[lane];
    }
  }
}

}  // namespace gpulab::simulator
